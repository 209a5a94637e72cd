"""Choosing and searching runs for `sessions`, `timeline` and `claims`."""
