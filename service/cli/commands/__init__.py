"""One module for each `paipu` command."""
