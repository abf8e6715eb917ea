//! Odds, markets, scores and bets.
