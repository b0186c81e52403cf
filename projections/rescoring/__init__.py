"""Re-scorings: a dry run over many matches, and its approval."""
