from collections.abc import Sequence
from typing import Any, TypeAlias, final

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
    "XG_FEATURES",
    "XG_UNITS",
    "TextTable",
    "__version__",
    "distinct_hashes",
    "distinct_objects",
    "distinct_words",
    "dixon_coles_fit",
    "dixon_coles_rates",
    "dynamic_estimate",
    "dynamic_rates",
    "dynamic_trace",
    "exact_match",
    "exact_outcomes",
    "goal_spreads",
    "goal_tails",
    "implied_probabilities",
    "json_depth",
    "location_features",
    "log_rate_range",
    "merge_chains",
    "outcome_probabilities",
    "pair_probabilities",
    "pitch_positions",
    "place_bets",
    "rates_from_odds",
    "replay_match",
    "rolling_means",
    "score_forecasts",
    "scoreline_grids",
    "shot_xg",
    "simd_levels",
    "simulate_match",
    "simulate_outcomes",
    "simulate_season",
    "standings",
    "table_criteria",
    "tally_bets",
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
def exact_match(home: _Floats, away: _Floats) -> tuple[_Floats, list[float]]: ...
def simulate_match(
    home: _Floats, away: _Floats, n_sims: int, seed: int
) -> tuple[_Floats, list[float]]: ...
def replay_match(home: _Floats, away: _Floats, seed: int) -> _Floats: ...
def exact_outcomes(xg: _Floats, offsets: _Integers) -> _Floats: ...
def simulate_outcomes(
    xg: _Floats, offsets: _Integers, keys: NDArray[np.uint64] | None, n_sims: int, seed: int
) -> _Floats: ...
def merge_chains(
    xg: _Floats, sides: _Integers, chains: _Integers | None, side_count: int
) -> tuple[_Floats, _Integers, _Floats]: ...
def outcome_probabilities(home_rate: _Floats, away_rate: _Floats, rho: _Floats) -> _Floats: ...
def pair_probabilities(home_rate: float, away_rate: float, rho: float) -> _Floats: ...
def scoreline_grids(
    home_rate: _Floats, away_rate: _Floats, rho: _Floats, max_goals: int
) -> _Floats: ...
def rolling_means(
    values: _Floats,
    groups: _Integers,
    group_count: int,
    *,
    exponential: bool,
    window: float,
    min_periods: int,
    current: bool = False,
    periods: _Integers | None = None,
) -> _Floats: ...
def implied_probabilities(odds: _Floats, outcomes: int, method: str) -> _Floats: ...
def rates_from_odds(odds: _Floats, totals: _Floats | None, rho: float, method: str) -> _Floats: ...
def goal_spreads(grids: _Floats, rows: int, columns: int) -> tuple[_Floats, _Floats]: ...
def score_forecasts(
    sample: tuple[NDArray[np.uint8], _Integers, _Integers], probabilities: _Floats
) -> dict[str, Any]: ...
def place_bets(
    sample: tuple[NDArray[np.uint8], _Integers, _Integers],
    outcomes: int,
    probabilities: _Floats,
    odds: _Floats,
    rules: tuple[float, float, float, float | None, float],
) -> tuple[NDArray[np.uint8], _Floats]: ...
def tally_bets(
    sample: tuple[NDArray[np.uint8], _Integers, _Integers],
    outcomes: int,
    bets: tuple[NDArray[np.uint8], _Floats],
    odds: _Floats,
    closing: _Floats,
) -> dict[str, Any]: ...
def dynamic_rates(columns: object, settings: object) -> _Floats: ...
def dynamic_trace(columns: object, settings: object) -> _Floats: ...
def dynamic_estimate(
    columns: object, settings: object, when: object, form_share: float
) -> tuple[_Floats, _Floats]: ...
def dixon_coles_rates(columns: object, settings: object) -> _Floats: ...
def dixon_coles_fit(columns: object, settings: object, when: object) -> Any: ...
def log_rate_range() -> tuple[float, float]: ...

@final
class TextTable:
    def __new__(cls, text: bytes, delimiter: int) -> TextTable: ...
    def __len__(self) -> int: ...
    @property
    def header(self) -> list[str]: ...
    @property
    def first_long_row(self) -> int | None: ...
    @property
    def first_open_quote(self) -> int | None: ...
    @property
    def unfinished_width(self) -> int | None: ...
    def row_place(self, row: int) -> int | None: ...
    def numbers(self, column: int) -> _Floats | None: ...
    def labels(self, column: int) -> tuple[_Integers, list[str]]: ...

def json_depth(text: bytes) -> int: ...

_League: TypeAlias = tuple[_Integers, _Integers, _Integers, _Integers, object]

def table_criteria() -> list[str]: ...
def standings(league: _League, venue: str) -> _Integers: ...
def simulate_season(
    league: _League,
    rates: tuple[_Floats, _Floats, _Floats],
    shots: tuple[_Floats, _Integers],
    ratings: tuple[_Floats, _Floats, float, Sequence[bool]] | None,
    n_sims: int,
    seed: int,
) -> tuple[_Integers, _Integers]: ...

XG_FEATURES: int
XG_UNITS: int

def pitch_positions(
    coordinates: _Floats, origin: float, units: Sequence[float], metres: Sequence[float]
) -> _Floats: ...
def location_features(depth: _Floats, offset: _Floats) -> _Floats: ...
def shot_xg(
    weights: NDArray[np.float32],
    levels: Sequence[NDArray[np.float32]],
    intercepts: _Floats,
    depth: _Floats,
    offset: _Floats,
    codes: Sequence[NDArray[np.uint16]],
    lookups: Sequence[Sequence[int]],
    numbers: Sequence[NDArray[np.float32]],
) -> _Floats: ...
def goal_tails(xg: _Floats, offsets: Sequence[int], goals: Sequence[int]) -> _Floats: ...

_Distinct: TypeAlias = tuple[NDArray[Any], list[int]] | None

def distinct_objects(cells: NDArray[np.object_]) -> _Distinct: ...
def distinct_hashes(hashes: NDArray[np.uint64]) -> _Distinct: ...
def distinct_words(text: NDArray[np.uint8], ends: _Integers) -> _Distinct: ...
