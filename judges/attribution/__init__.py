"""Which lines an edit wrote, and which of them are still there."""
