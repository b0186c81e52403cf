"""The steps that write the ledger. Jobs and use cases share them."""
