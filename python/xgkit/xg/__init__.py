"""The xG model, which gives xG to shots that have none, and finishing measured against xG."""
