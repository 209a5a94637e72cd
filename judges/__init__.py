"""Every decision about what happened in a session."""
