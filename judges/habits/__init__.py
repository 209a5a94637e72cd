"""Shell habits: the shapes of a command line, re-runs, expectations and the replay of permission rules."""
