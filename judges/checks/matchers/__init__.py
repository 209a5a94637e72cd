"""Runs checks over the steps of an activation. A matcher that cannot tell abstains."""
