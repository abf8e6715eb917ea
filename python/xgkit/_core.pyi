from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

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
    "__version__",
    "simd_levels",
    "thread_count",
]

_Floats: TypeAlias = NDArray[np.float64]
_Integers: TypeAlias = NDArray[np.int64]

__version__: str
MAX_FILE_BYTES: int
MAX_GOALS: int
MAX_GRID_CELLS: int
MAX_JSON_DEPTH: int
MAX_RATE: float
MAX_RATED_TEAMS: int
MAX_SEASON_TEAMS: int
MAX_SHOTS: int
MAX_SIMS: int

def simd_levels() -> list[str]: ...
def thread_count() -> int: ...
