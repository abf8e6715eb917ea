"""What is particular to each publisher of data."""
