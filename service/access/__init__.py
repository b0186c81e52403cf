"""Keys, share links, and who may see an open deal."""
