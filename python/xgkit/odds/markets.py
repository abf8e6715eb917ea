"""Every betting market of a match, read from one scoreline grid."""

import math
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike

from xgkit import _core
from xgkit._arguments import Floats, as_choice, as_flag, as_floats, as_integers, common_shape
from xgkit._display import Displayed
from xgkit.errors import InputError
from xgkit.limits import MAX_GOALS, MAX_GRID_CELLS, MAX_RATE
from xgkit.odds.implied import as_odds, describe_first
from xgkit.scorelines import scoreline_grid
from xgkit.tables.schema import OUTCOMES, SIDES

if TYPE_CHECKING:
    import pandas as pd

Side: TypeAlias = Literal["home", "away"]
Outcome: TypeAlias = Literal["home", "draw", "away"]

_OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
#: The probability that a grid may leave out, or have too much through rounding.
_SLACK = 1e-3
#: Copying more cells than this would take longer than pricing them.
_MOST_COPIED = 250_000
_LABELS = ("date", "home_team", "away_team")
#: Columns that tell a table of forecasts from a frame that holds one grid.
_FORECAST = ("home_rate", "away_rate", "p_home", *_LABELS)


@dataclass(frozen=True, eq=False, repr=False)
class Selection(Displayed):
    """How one bet can end: numbers for one match, arrays for many. The five sum to 1.

    Attributes
    ----------
    win, loss
        The probability that the whole stake wins, and that it loses.
    push
        That it is returned.
    half_win, half_loss
        On a quarter line, that half is returned and the other half wins, or loses.
    """

    win: Floats
    half_win: Floats
    push: Floats
    half_loss: Floats
    loss: Floats

    def __init__(
        self, win: Floats, half_win: Floats, push: Floats, half_loss: Floats, loss: Floats
    ) -> None:
        # A frozen class's usual way of setting these takes longer than settling the bet.
        own = self.__dict__
        own["win"], own["half_win"], own["push"] = win, half_win, push
        own["half_loss"], own["loss"] = half_loss, loss

    @property
    def fair_odds(self) -> Floats:
        """The decimal odds at which the bet breaks even.

        They are infinite if it cannot win, and NaN if it can only be a push.
        """
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            return 1 + (self.loss + self.half_loss / 2) / (self.win + self.half_win / 2)

    @property
    def probability(self) -> Floats:
        """The chance of winning, pushes set aside: one over `fair_odds`."""
        return 1 / self.fair_odds

    def edge(self, odds: ArrayLike) -> Floats:
        """Return the expected profit of one unit staked at these decimal `odds`."""
        prices = as_odds("odds", odds)
        common_shape(odds=prices.shape, matches=np.shape(self.win))
        return (self.win + self.half_win / 2) * (prices - 1) - self.loss - self.half_loss / 2

    def _columns(self) -> dict[str, Floats]:
        endings = {each.name: getattr(self, each.name) for each in fields(self)}
        return endings | {"fair_odds": self.fair_odds}

    def _summary(self) -> "list[str | pd.DataFrame]":
        import pandas as pd

        return [pd.DataFrame({name: np.ravel(each) for name, each in self._columns().items()})]


@dataclass(frozen=True, eq=False, repr=False)
class Markets(Displayed):
    """The markets of one match or of many; made by `markets`.

    Each method returns a `Selection`. Lines and scores may be arrays, which broadcast against the
    matches; a missing line gives NaN.
    """

    _grid: Floats
    _lead: Floats
    _total: Floats
    _scoring: Floats
    _highest_lead: int
    _labels: dict[str, Any] = field(default_factory=dict)

    def result(self, outcome: Outcome) -> Selection:
        """Back ``"home"``, ``"draw"`` or ``"away"``."""
        outcome = as_choice("outcome", outcome, OUTCOMES)
        if outcome == "draw":
            return win_or_lose(self._back(True, 0.0).push)
        return self._back(outcome == "home", -0.5)

    def double_chance(self, outcome: Outcome, other: Outcome) -> Selection:
        """Back either of two outcomes, such as ``"home"`` and ``"draw"``."""
        rest = [name for name in _OUTCOMES if name != as_choice("outcome", outcome, OUTCOMES)]
        rest.remove(as_choice("other", other, rest))
        return win_or_lose(self.result(rest[0]).loss)

    def draw_no_bet(self, side: Side) -> Selection:
        """Back a side, with the stake returned on a draw."""
        return self.handicap(side, 0)

    def handicap(self, side: Side, line: ArrayLike) -> Selection:
        """Back a side with an Asian handicap, `line`, added to that side's own goals."""
        return self._back(as_choice("side", side, SIDES) == "home", line)

    def over(self, line: ArrayLike, *, side: Side | None = None) -> Selection:
        """Back more than `line` goals in the match, or by one `side`."""
        return _settle(self._goals(side), line, 0, 1, True)

    def under(self, line: ArrayLike, *, side: Side | None = None) -> Selection:
        """Back fewer than `line` goals in the match, or by one `side`."""
        return _settle(self._goals(side), line, 0, 1, False)

    def both_teams_to_score(self, yes: bool = True) -> Selection:
        """Back both sides to score, or with False at least one not to."""
        return _settle(self._scoring, 0.5, 0, 1, as_flag("yes", yes))

    def correct_score(self, home_goals: ArrayLike, away_goals: ArrayLike) -> Selection:
        """Back one exact score. A score beyond the grid has probability 0."""
        home, away = as_integers("home_goals", home_goals), as_integers("away_goals", away_goals)
        if (home < 0).any() or (away < 0).any():
            raise InputError("home_goals and away_goals cannot be negative")
        *shape, rows, columns = self._grid.shape
        common_shape(home_goals=home.shape, away_goals=away.shape, matches=tuple(shape))
        cell = (*np.indices(shape, sparse=True), home.clip(0, rows - 1), away.clip(0, columns - 1))
        return win_or_lose(self._scores[cell] * ((home < rows) & (away < columns)))

    def table(self) -> "pd.DataFrame":
        """Return the usual markets: `market`, `selection`, the five endings and `fair_odds`.

        With several matches, a first column, `match`, gives each one's place. Those of a forecast
        table also have their date and teams.
        """
        import pandas as pd

        bets = self._usual()
        count = self._lead[..., 0].size
        figures = [bet._columns() for bet in bets.values()]
        table = pd.DataFrame(list(bets), columns=["market", "selection"])
        table = table.take(np.tile(np.arange(len(bets)), count)).reset_index(drop=True)
        for name in figures[0]:
            table[name] = np.stack([each[name] for each in figures], axis=-1).ravel()
        if self._grid.ndim > 2:
            places = np.arange(count).repeat(len(bets))
            labels = {name: values[places] for name, values in self._labels.items()}
            table = pd.concat([pd.DataFrame({"match": places, **labels}), table], axis=1)
        return table

    def _usual(self) -> dict[tuple[str, str], Selection]:
        sides: tuple[Side, ...] = ("home", "away")
        bets: dict[tuple[str, str], Selection] = {
            ("result", name): self.result(name) for name in _OUTCOMES
        }
        for pair in combinations(_OUTCOMES, 2):
            bets["double chance", " or ".join(pair)] = self.double_chance(*pair)
        bets |= {("draw no bet", side): self.draw_no_bet(side) for side in sides}
        bets["both teams to score", "yes"] = self.both_teams_to_score(True)
        bets["both teams to score", "no"] = self.both_teams_to_score(False)
        for line in (1.5, 2.5, 3.5):
            bets["total", f"over {line}"] = self.over(line)
            bets["total", f"under {line}"] = self.under(line)
        for line in (-1.5, -1, -0.75, -0.25, 0.25, 0.75, 1, 1.5):
            bets["handicap", f"home {line:+g}"] = self.handicap("home", line)
            bets["handicap", f"away {-line:+g}"] = self.handicap("away", -line)
        return bets

    @cached_property
    def _scores(self) -> Floats:
        """The grids, each scaled to sum to 1, which few markets need."""
        if self._grid.size > _MOST_COPIED:
            now = _core.goal_spreads(self._grid)
            gaps = now["lead"] - self._lead, now["total"] - self._total
            if (np.abs(gaps) > 1e-12).any():
                raise InputError("the grids have changed since markets read them; give it a copy")
        mass = self._grid.sum(axis=(-2, -1)) + 0 * self._lead[..., 0]  # NaN without a forecast
        scores: Floats = self._grid / mass[..., np.newaxis, np.newaxis]
        return scores

    def _back(self, home: bool, line: ArrayLike) -> Selection:
        return _settle(self._lead, line, self._highest_lead, 1 if home else -1, not home)

    def _goals(self, side: Side | None) -> Floats:
        if side is None:
            return self._total
        goals: Floats = self._scores.sum(
            axis=-1 if as_choice("side", side, SIDES) == "home" else -2
        )
        return goals

    def _summary(self) -> "list[str | pd.DataFrame]":
        if self._grid.ndim > 2:
            return [f"Markets of {self._lead[..., 0].size:,} matches; table() lists them."]
        return [self.table()]


def markets(grid: "ArrayLike | pd.DataFrame") -> Markets:
    """Price the betting markets of one match, or of many, from the probability of each score.

    Parameters
    ----------
    grid
        Shape ``(..., home goals, away goals)``, as from `scoreline_grid` or the `grid` of
        `expected_points`. Each grid is scaled to sum to exactly 1. Or give the table from
        `forecast` or a model's `predict`, or one row of it. A match with no forecast gives NaN.
        An array of over 250,000 cells is not copied, so do not change it afterwards.

    Returns
    -------
    Markets
        With `result`, `double_chance`, `draw_no_bet`, `both_teams_to_score`, `correct_score`,
        `over`, `under`, `handicap` and `table`.

    Raises
    ------
    InputError
        If a cell is no probability, or a grid's sum is more than 0.001 from 1; or if a table has
        no goal rates.
    """
    if not isinstance(grid, np.ndarray):
        if callable(collect := getattr(grid, "collect", None)):  # a lazy frame
            grid = collect()
        if (names := _column_names(grid)).intersection(_FORECAST):
            return _of_forecasts(grid, names)
    found = _core.goal_spreads(grid)
    cells = found["cells"]
    if found["gap"] > _SLACK:
        mass = cells.sum(axis=(-2, -1))
        off = np.abs(mass - 1) > _SLACK - 1e-12
        raise InputError(
            f"the sum of {describe_first('grid', mass.round(4), off)}, but must be 1; "
            "if high scores are cut off, raise max_goals in scoreline_grid"
        )
    kept = cells if cells.size > _MOST_COPIED else cells.copy()
    return Markets(kept, found["lead"], found["total"], found["scoring"], found["highest_lead"])


def _column_names(table: Any) -> set[str]:
    names = getattr(table, "column_names", getattr(table, "columns", None))
    if names is None:
        names = table.keys() if hasattr(table, "keys") else ()
    return {name for name in names if isinstance(name, str)}


def _of_forecasts(table: Any, names: set[str]) -> Markets:
    """Return the markets of each row's goal rates."""
    rates = [as_floats(name, table[name]) for name in ("home_rate", "away_rate") if name in names]
    unknown = np.isnan(sum(rates))
    if len(rates) < 2 or (unknown.size and unknown.all()):
        raise InputError(
            "markets needs each match's home_rate and away_rate, and this table has none; give it "
            "the result of forecast, by a model that has goal rates"
        )
    rho = np.nan_to_num(as_floats("rho", table["rho"])) if "rho" in names else 0.0
    home, away = np.where(unknown, 0, rates)
    highest = min(np.max([home, away], initial=0), MAX_RATE)
    max_goals = max(15, math.ceil(highest + 6 * math.sqrt(highest)))
    found = markets(scoreline_grid(home, away, max_goals, rho))
    for chances in (found._lead, found._total, found._scoring):
        chances[unknown] = np.nan
    return replace(
        found, _labels={name: np.array(table[name]) for name in _LABELS if name in names}
    )


def _settle(
    chances: Floats, line: ArrayLike, zero: int, direction: int, wins_after: bool
) -> Selection:
    """Settle a bet on the goals after, or before, the place ``zero + direction * line``."""
    lines = line
    if not isinstance(line, (float, int)):
        lines, width = as_floats("line", line), chances.shape[-1]
        shape = common_shape(MAX_GRID_CELLS // width, line=lines.shape, matches=chances.shape[:-1])
        chances = np.require(np.broadcast_to(chances, (*shape, width)), None, "C")
        lines = np.broadcast_to(lines, shape)
    try:
        return Selection(*_core.settle(chances, lines, zero, direction, wins_after))
    except InputError:
        lines = as_floats("line", line)
        odd = (np.abs(lines) > MAX_GOALS) | (np.abs(lines.clip(-MAX_GOALS, MAX_GOALS)) % 0.25 > 0)
        raise InputError(
            f"{describe_first('line', lines, odd)}, but must be a multiple of 0.25 "
            f"within {MAX_GOALS:,} goals of 0"
        ) from None


def win_or_lose(win: Floats) -> Selection:
    """Return a bet that has no push, given its chance from 0 to 1."""
    return Selection(win, win * 0, win * 0, win * 0, 1 - win)
