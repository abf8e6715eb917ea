"""League tables, how far a season has got, and simulated seasons."""
