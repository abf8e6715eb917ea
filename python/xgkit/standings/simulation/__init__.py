"""Simulate whole seasons: replayed from their shots, or played out to the end."""
