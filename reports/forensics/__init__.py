"""The results of `sessions`, `timeline` and `claims`, as data and as text."""
