"""The `.agent-trace` store of a repository, and what fills it."""
