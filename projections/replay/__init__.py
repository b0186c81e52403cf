"""The folds at work: the verifier, the table at any `seq`, frames and the report."""
