"""For the operator: health checks, metrics, logs and the admin commands."""
