"""The xG of shots that have none, and finishing measured against it."""
