"""Bookmakers' odds: formats, margins, markets, and which bookmaker to prefer."""
