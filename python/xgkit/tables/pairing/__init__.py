"""Find the same teams and matches in two tables that spell and date them differently."""
