"""The two tables, matches and shots: their columns, their one validator, and who is which team."""
