"""Evidence on whether the deal was rigged, and on whether players collude."""
