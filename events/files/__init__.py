"""Records and sheets as files: their readers and their writers."""
