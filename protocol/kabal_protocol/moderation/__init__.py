"""Appeals, reports, blocks and notices, and what moderators ask and are told."""
