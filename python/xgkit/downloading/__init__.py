"""Fetch public data into a cache, and read it back. Only `download` uses the network."""
