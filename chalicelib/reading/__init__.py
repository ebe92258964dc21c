"""A user's history blocks, and the matcher."""
