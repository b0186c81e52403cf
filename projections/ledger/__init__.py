"""The double-entry ledger: a fold of each match's decisions, and the tables that serve it."""
