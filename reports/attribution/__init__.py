"""Agent Trace records: writing, reading, validating and presenting them."""
