"""Turn files and frames, as people write them, into the columns of our two tables."""
