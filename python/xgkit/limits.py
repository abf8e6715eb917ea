"""The limits on input. The manual's page on limits explains each."""

from xgkit._core import (
    MAX_FILE_BYTES,
    MAX_GOALS,
    MAX_GRID_CELLS,
    MAX_JSON_DEPTH,
    MAX_RATE,
    MAX_RATED_TEAMS,
    MAX_SEASON_TEAMS,
    MAX_SHOTS,
    MAX_SIMS,
)

__all__ = [
    "MAX_FILE_BYTES",
    "MAX_GOALS",
    "MAX_GRID_CELLS",
    "MAX_JSON_DEPTH",
    "MAX_RATE",
    "MAX_RATED_TEAMS",
    "MAX_SEASON_TEAMS",
    "MAX_SHOTS",
    "MAX_SIMS",
]
