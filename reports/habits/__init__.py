"""Shell habits, for a terminal and as JSON."""
