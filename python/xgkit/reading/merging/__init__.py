"""Join the tables of several files into one, in which each match appears once."""
