"""Whether the deal was rigged: the prized cards that were dealt, held against exact chance."""
