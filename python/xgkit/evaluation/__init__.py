"""Odds, markets, forecast scores and betting results."""
