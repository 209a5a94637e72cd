"""Claims about a run: which commands ran and how they ended, and which files were read or changed."""
