"""The evidence of how a run was played."""
