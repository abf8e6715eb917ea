"""Ratings as users read them: attack and defence against the league's average team."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from xgkit._arguments import Floats


def rating_columns(
    strength: Floats,
    tempo: Floats,
    strength_variance: Floats,
    tempo_variance: Floats,
    covariance: Floats | float = 0.0,
) -> dict[str, Floats]:
    """Return strength, attack and defence, each with its standard error."""
    both = strength_variance + tempo_variance
    ratings = {
        "strength": (strength, strength_variance),
        "attack": ((strength + tempo) / 2, (both + 2 * covariance) / 4),
        "defence": ((strength - tempo) / 2, (both - 2 * covariance) / 4),
    }
    columns = {}
    for name, (mean, variance) in ratings.items():
        columns[name], columns[f"{name}_se"] = mean, np.sqrt(np.maximum(variance, 0))
    return columns


def rating_table(
    league: str, teams: Sequence[str], mean: Floats, covariance: Floats, current: int
) -> pd.DataFrame:
    """Return a league's teams, strongest first, from the kernels' parameters and their covariance.

    The average team is that of the first `current` teams.
    """
    strengths, tempos = slice(len(teams)), slice(len(teams), 2 * len(teams))
    mean_strength, mean_tempo = mean[strengths][:current].mean(), mean[tempos][:current].mean()

    def about_the_mean(rows: slice, columns: slice) -> Floats:
        block = covariance[rows, columns]
        across, down = block[:, :current].mean(axis=1), block[:current].mean(axis=0)
        centred: Floats = block.diagonal() - across - down + across[:current].mean()
        return centred

    columns = rating_columns(
        mean[strengths] - mean_strength,
        mean[tempos] - mean_tempo,
        about_the_mean(strengths, strengths),
        about_the_mean(tempos, tempos),
        about_the_mean(strengths, tempos),
    )
    level = mean[tempos.stop] / 2 + mean_tempo
    columns["scores"] = np.exp(level + columns["attack"])
    columns["concedes"] = np.exp(level - columns["defence"])
    table = pd.DataFrame({"league": league, "team": teams, **columns})
    table = table.sort_values(["strength", "team"], ascending=[False, True], ignore_index=True)
    table.insert(1, "rank", np.arange(1, len(teams) + 1))
    return table
