"""Backtests: score forecasts against results and bookmakers, and try them as bets."""
