"""Turn sheets into the two tables: name their columns, check them and merge copies."""
