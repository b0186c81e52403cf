"""What it means: the rules of each game, the report, the ledger and the rooms."""
