"""Limits that more than one extractor must know. docs/limits.md lists every limit."""

MAX_COMMAND_LENGTH = 1_000_000
"""A longer command line is not parsed. Neither is one that expands to more than twice this."""
