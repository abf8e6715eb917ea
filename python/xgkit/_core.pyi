from collections.abc import Sequence
from typing import Any, TypeAlias, TypedDict, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xgkit.averages import Average
from xgkit.models.rating_inputs import Moment, RatingInputs
from xgkit.models.rating_settings import RatingSettings
from xgkit.models.settings import DixonColesSettings
from xgkit.odds.conversion import OddsFormat
from xgkit.odds.implied import MarginMethod
from xgkit.odds.settlement import Sample
from xgkit.odds.staking import Bets
from xgkit.odds.value import History, Trust
from xgkit.standings.official_season import LeagueResults
from xgkit.standings.simulation.fixture_kinds import AtRates, AtRatings, FromShots
from xgkit.standings.simulation.plan import KernelPlan
from xgkit.standings.table_columns import MatchFigures, StackedSeasons
from xgkit.tables.arrow_strings import ArrowChunk
from xgkit.tables.lead import Attempts, Clock
from xgkit.tables.matches import Matches
from xgkit.tables.schema import Market
from xgkit.xg.network import EncodedShots, NetworkArrays
from xgkit.xg.shooters import Takers
from xgkit.xpts.single_match import ReplayedShot

__all__ = [
    "EITHER_HALF",
    "MAX_FILE_BYTES",
    "MAX_GOALS",
    "MAX_GRID_CELLS",
    "MAX_JSON_DEPTH",
    "MAX_RATE",
    "MAX_RATED_TEAMS",
    "MAX_SEASON_TEAMS",
    "MAX_SHOTS",
    "MAX_SIMS",
    "UNDATED",
    "XG_FEATURES",
    "XG_UNITS",
    "TextTable",
    "__version__",
    "after_last_results",
    "blend_probabilities",
    "choose_bets",
    "convert_odds",
    "days",
    "dixon_coles_fit",
    "dixon_coles_rates",
    "dynamic_estimate",
    "dynamic_rates",
    "dynamic_standings",
    "dynamic_trace",
    "exact_match",
    "exact_outcomes",
    "fund_bets",
    "goal_spreads",
    "goal_tails",
    "group_objects",
    "group_rows",
    "handicap_shares",
    "implied_probabilities",
    "json_depth",
    "leads",
    "league_tables",
    "linked_sides",
    "location_features",
    "log_rate_range",
    "merge_chains",
    "outcome_probabilities",
    "outside",
    "pitch_positions",
    "rates_from_odds",
    "repeats",
    "replay_match",
    "rolling_means",
    "rows_not_spaced",
    "score_forecasts",
    "scoreline_grids",
    "season_entries",
    "settle",
    "shot_xg",
    "simd_levels",
    "simulate_match",
    "simulate_outcomes",
    "simulate_season",
    "sort_order",
    "sorted_fixtures",
    "spells",
    "split_totals",
    "standings",
    "string_changes",
    "string_labels",
    "table_criteria",
    "tally_bets",
    "thread_count",
    "to_id",
    "to_name",
    "to_text",
    "total_outcomes",
    "written_strings",
]

_Floats: TypeAlias = NDArray[np.float64]
_Integers: TypeAlias = NDArray[np.int64]

__version__: str
EITHER_HALF: tuple[float, float]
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
def exact_match(home: ArrayLike, away: ArrayLike) -> tuple[_Floats, list[float]]: ...
def simulate_match(
    home: ArrayLike, away: ArrayLike, n_sims: int, seed: int
) -> tuple[_Floats, list[float]]: ...
def replay_match(
    home: ArrayLike, away: ArrayLike, seed: int, shot_type: type[ReplayedShot]
) -> tuple[_Floats, list[float], list[int], tuple[ReplayedShot, ...]]: ...
def exact_outcomes(xg: ArrayLike, offsets: ArrayLike) -> _Floats: ...
def simulate_outcomes(
    xg: ArrayLike, offsets: ArrayLike, keys: NDArray[np.uint64] | None, n_sims: int, seed: int
) -> _Floats: ...

class _Chances(TypedDict):
    xg: _Floats
    offsets: _Integers
    totals: _Floats

def merge_chains(
    xg: _Floats, sides: _Integers, chains: _Integers | None, side_count: int
) -> _Chances: ...
def leads(shots: Attempts, clock: Clock, scores: _Floats) -> _Floats: ...
def spells(
    takers: Takers, name_count: int, team_seasons: _Integers, times: _Integers
) -> list[_Integers]: ...
def split_totals(totals: _Floats) -> _Chances: ...
def total_outcomes(totals: _Floats) -> _Floats: ...
def outcome_probabilities(
    home_rate: ArrayLike, away_rate: ArrayLike, rho: ArrayLike
) -> _Floats: ...
def scoreline_grids(
    home_rate: ArrayLike, away_rate: ArrayLike, rho: ArrayLike, max_goals: int
) -> _Floats: ...
def rolling_means(
    values: ArrayLike,
    groups: _Integers | None,
    average: Average,
    window: float | Sequence[float],
    min_periods: int,
    current: bool = False,
    periods: _Integers | None = None,
) -> _Floats: ...
def implied_probabilities(odds: ArrayLike, method: MarginMethod) -> _Floats: ...
def rates_from_odds(
    odds: ArrayLike, totals: ArrayLike | None, rho: float, method: MarginMethod
) -> tuple[_Floats, bool]: ...
def convert_odds(
    odds: ArrayLike, source: OddsFormat, target: OddsFormat
) -> tuple[_Floats, int | None]: ...

class _Spreads(TypedDict):
    cells: _Floats
    lead: _Floats
    total: _Floats
    scoring: _Floats
    highest_lead: int
    gap: float

def goal_spreads(grid: ArrayLike) -> _Spreads: ...
def settle(
    chances: _Floats, line: ArrayLike, zero: float, direction: float, wins_after: bool
) -> tuple[_Floats, _Floats, _Floats, _Floats, _Floats]: ...
def handicap_shares(rates: _Floats, lines: _Floats) -> _Floats: ...

class _Scores(TypedDict):
    daily_weight: _Floats
    daily_brier: _Floats
    rps: float
    log_loss: float
    ruled_out: int

class _Tally(TypedDict):
    daily_staked: _Floats
    daily_profit: _Floats
    daily_closing_staked: _Floats
    daily_closing_profit: _Floats
    bets: int
    stake_stake: float
    stake_payout: float
    stake_payout_payout: float
    stake_profit: float
    profit_profit: float

def score_forecasts(sample: Sample, market: Market, probabilities: _Floats) -> _Scores: ...
def blend_probabilities(
    history: History, market: Market, fair: _Floats, opinion: _Floats, trust: Trust
) -> _Floats: ...
def choose_bets(
    market: Market, probabilities: _Floats, at_risk: _Floats, odds: _Floats, least: float
) -> tuple[NDArray[np.uint8], _Floats]: ...
def fund_bets(
    sample: Sample,
    market: Market,
    wanted: Bets,
    odds: _Floats,
    kelly: float | None,
    bankroll: float,
) -> _Floats: ...
def tally_bets(
    sample: Sample, market: Market, bets: Bets, odds: _Floats, clv: _Floats
) -> _Tally: ...

UNDATED: int

def sort_order(keys: Sequence[_Integers]) -> _Integers: ...
def sorted_fixtures(home: _Integers, away: _Integers, entries: int) -> list[_Integers]: ...
def season_entries(table: Matches, day: _Integers, teams: int) -> dict[str, NDArray[Any]]: ...

class _Estimate(TypedDict):
    mean: _Floats
    covariance: _Floats

class _FittedClubs(TypedDict):
    code: list[int]
    home: list[int]
    strength: list[float]
    tempo: list[float]
    stretch: list[float]
    current: list[bool]
    scale: list[int]
    met: list[int]

class _FittedCompetition(TypedDict):
    code: int
    conditions: list[float]
    newcomer: float
    log_likelihood: float
    is_split: bool

class _FittedBlock(TypedDict):
    clubs: list[int]
    competitions: list[int]
    information: _Floats

class _Fitted(TypedDict):
    clubs: _FittedClubs
    competitions: list[_FittedCompetition]
    new_cups: list[list[float]]
    blocks: list[_FittedBlock]
    information: _Floats
    converged: bool
    iterations: int
    gradient: float

class _Standing(TypedDict):
    club: int
    competition: int
    scale: int
    rating: list[float]
    league_level: list[float]
    openness: float

def dynamic_rates(inputs: RatingInputs, settings: RatingSettings) -> _Floats: ...
def dynamic_trace(inputs: RatingInputs, settings: RatingSettings) -> _Floats: ...
def dynamic_estimate(
    inputs: RatingInputs, settings: RatingSettings, moment: Moment, form_share: float
) -> _Estimate: ...
def dynamic_standings(
    inputs: RatingInputs, settings: RatingSettings, moments: list[Moment]
) -> list[_Standing]: ...
def linked_sides(inputs: RatingInputs) -> _Floats: ...
def dixon_coles_rates(inputs: RatingInputs, settings: DixonColesSettings) -> _Floats: ...
def dixon_coles_fit(
    inputs: RatingInputs, settings: DixonColesSettings, moments: list[Moment]
) -> list[_Fitted]: ...
def after_last_results(inputs: RatingInputs) -> list[tuple[int, int, int, list[int]]]: ...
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
    @property
    def is_mostly_padding(self) -> bool: ...
    def row_place(self, row: int) -> int | None: ...
    def numbers(self, column: int, rows: _Integers | None) -> _Floats | None: ...
    def labels(self, column: int, rows: _Integers | None) -> tuple[_Integers, list[str]]: ...
    def changes(self, column: int, rows: _Integers | None) -> NDArray[np.bool_]: ...

def string_labels(
    chunks: Sequence[ArrowChunk], rows: _Integers | None
) -> tuple[_Integers, list[str]]: ...
def string_changes(chunks: Sequence[ArrowChunk]) -> NDArray[np.bool_]: ...
def group_objects(cells: NDArray[np.object_]) -> tuple[_Integers, _Integers]: ...
def group_rows(columns: Sequence[_Integers]) -> tuple[_Integers, _Integers]: ...
def repeats(groups: _Integers, values: _Integers) -> tuple[_Integers, _Integers]: ...
def days(times: _Integers) -> _Integers: ...
def outside(values: _Floats, low: float, high: float, whole: bool) -> NDArray[np.bool_]: ...
def rows_not_spaced(
    hosts: _Integers, guests: _Integers, teams: int, days: _Integers, step: int
) -> _Integers: ...
def written_strings(
    texts: Sequence[object], codes: _Integers
) -> tuple[NDArray[np.uint8], _Integers, int]: ...
def to_name(cell: object, /) -> str | None: ...
def to_text(cell: object, /) -> str | None: ...
def to_id(cell: object, /) -> int | str | None: ...
def json_depth(text: bytes) -> int: ...

class _Standings(TypedDict):
    position: _Integers
    played: _Integers
    won: _Integers
    drawn: _Integers
    goals_for: _Integers
    goals_against: _Integers
    points: _Integers

class _Endings(TypedDict):
    places: _Integers
    least_points: list[int]
    points_gained: _Integers
    after_results: list[int]

def table_criteria() -> list[str]: ...
def standings(league: LeagueResults) -> _Standings: ...
def league_tables(
    figures: MatchFigures, entries: int, seasons: StackedSeasons
) -> dict[str, NDArray[Any]]: ...
def simulate_season(
    plan: KernelPlan,
    rates: AtRates,
    shots: FromShots,
    ratings: AtRatings | None,
    n_sims: int,
    seed: int,
) -> _Endings: ...

XG_FEATURES: int
XG_UNITS: int

def pitch_positions(
    coordinates: _Floats, origin: float, units: Sequence[float], metres: Sequence[float]
) -> _Floats: ...
def location_features(depth: _Floats, offset: _Floats) -> _Floats: ...
def shot_xg(network: NetworkArrays, shots: EncodedShots) -> _Floats: ...
def goal_tails(xg: _Floats, offsets: Sequence[int], goals: Sequence[int]) -> _Floats: ...
