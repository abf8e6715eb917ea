"""Find the same teams and matches in two tables that spell and date them differently.

Throughout, "ours" is the table whose names are kept, and "theirs" is the other.
"""
