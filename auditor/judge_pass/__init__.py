"""The working parts of `auditor.judging`, imported only when a judge is asked for."""
