"""Old packs, kept outside the database in large files that never change."""
