"""Redis: the logs, their indexes and notifications, and the private server."""
