"""The Flask API, the pages, the `paipu` command and the embedded servers."""
