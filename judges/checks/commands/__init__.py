"""What a shell command means: its shape, the work it does, and the commit message it carries."""
