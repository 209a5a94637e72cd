"""Questions about a recorded run: which steps match, what became of each file, and what led to a step."""
