"""Appeals and reports, what moderators and the operator do about them, its log, and the notices to players."""
