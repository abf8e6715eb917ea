"""Invent bookmakers' odds from the true goal rates, with some error and a margin."""

import numpy as np
from numpy.random import RandomState

from xgkit._arguments import Floats
from xgkit.scorelines import outcome_probabilities
from xgkit.tables.schema import odds_columns


def early_odds(random: RandomState, rates: Floats) -> dict[str, Floats]:
    """Return the ``b365`` columns for matches with these (home, away) rates."""
    outcomes, totals = _noisy_probabilities(random, rates, error=0.045)
    return _price(odds_columns("b365"), outcomes, margin=0.05) | _price(
        odds_columns("b365", "totals"), totals, margin=0.055
    )


def closing_odds(random: RandomState, rates: Floats) -> dict[str, Floats]:
    """Return the ``pinnacle_close`` columns, which are sharper and have less margin."""
    outcomes, totals = _noisy_probabilities(random, rates, error=0.02)
    return _price(odds_columns("pinnacle", close=True), outcomes, margin=0.025) | _price(
        odds_columns("pinnacle", "totals", close=True), totals, margin=0.03
    )


def _noisy_probabilities(random: RandomState, rates: Floats, error: float) -> tuple[Floats, Floats]:
    """Return the probabilities of the 1X2 and totals markets, from rates with random error."""
    home, away = (rates * np.exp(random.normal(0, error, rates.shape))).T
    total = home + away
    under = np.exp(-total) * (1 + total + total**2 / 2)
    return outcome_probabilities(home, away), np.column_stack([1 - under, under])


def _price(columns: list[str], chances: Floats, margin: float) -> dict[str, Floats]:
    # Long shots carry more than their share of the margin, as in real books.
    load = np.sqrt(chances * (1 - chances))
    odds = 1 / (chances + margin * load / load.sum(axis=1, keepdims=True))
    return dict(zip(columns, np.maximum(odds.round(2), 1.01).T, strict=True))
