"""Dixon and Coles's model, time-weighted and shrunk, on goals, xG or a blend."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, fields, replace
from typing import Any, Literal, get_args

import numpy as np

from xgkit import _core
from xgkit._arguments import as_choice, as_flag, as_number
from xgkit.errors import InputError, warn
from xgkit.models.dixon_coles_fit import DixonColesFit
from xgkit.models.history import History
from xgkit.models.league_fit import LeagueFit, unconnected_groups
from xgkit.models.protocols import RateModel, Rates
from xgkit.models.rating_distribution import Outlook, per_parameter
from xgkit.models.rating_inputs import Columns, after_results, before, leagues_with_results
from xgkit.models.settings import DIXON_COLES, NO_STAKES, DixonColesSettings
from xgkit.reading.frames import as_matches

Source = Literal["blend", "goals", "xg"]

# The fit has no notion of change, so an outlook borrows these daily variances.
_DRIFT = {"strength": 1e-4, "tempo": 2e-5, "level": 5e-6, "home": 1e-5}
# Down-weighted matches overstate its doubt; this share of it calibrates season forecasts.
_DOUBT = 0.8


@dataclass(frozen=True)
class DixonColes(RateModel):
    """A Poisson fit of attack, defence and home advantage, with a correction to the low scores.

    `predict` refits each league before every match day. `fit` fits it once, after its last result.

    Parameters
    ----------
    source
        Learn from ``"goals"``, ``"xg"`` or a ``"blend"``. A match without xG gives its goals.
    half_life
        The days in which a match loses half its weight, or None to weigh all alike.
    shrinkage
        How strongly ratings are held to their priors, as a multiple of the tuned amount. At 0 the
        fit is plain maximum likelihood.
    rho
        Whether to fit the correction. Without it the model is plain Poisson.
    xg_weight
        The weight of xG in a blend.
    stakes
        Whether `predict` allows for what each side has to play for late in a season.
    """

    source: Source = "blend"
    _: KW_ONLY
    half_life: float | None = DIXON_COLES.half_life
    shrinkage: float = 1.0
    rho: bool = True
    xg_weight: float = DIXON_COLES.xg_weight
    stakes: bool = True

    def __post_init__(self) -> None:
        as_choice("source", self.source, get_args(Source))
        if self.half_life is not None:
            as_number("half_life", self.half_life, 1, math.inf)
        as_number("shrinkage", self.shrinkage, 0, 1e6)
        as_number("xg_weight", self.xg_weight, 0, 1)
        as_flag("rho", self.rho)
        as_flag("stakes", self.stakes)

    @property
    def name(self) -> str:
        """The model's label in results: ``dixon_coles``, and any options that were changed."""
        values = ((field, getattr(self, field.name)) for field in fields(self))
        changed = [f"{field.name}={value}" for field, value in values if value != field.default]
        return f"dixon_coles({', '.join(changed)})" if changed else "dixon_coles"

    @property
    def _settings(self) -> DixonColesSettings:
        return replace(
            DIXON_COLES,
            half_life=math.inf if self.half_life is None else self.half_life,
            xg_weight={"goals": 0.0, "xg": 1.0, "blend": self.xg_weight}[self.source],
            shrinkage=self.shrinkage,
            fits_rho=bool(self.rho),
            stakes=DIXON_COLES.stakes if self.stakes else NO_STAKES,
        )

    def rates(self, history: History) -> Rates:
        """Return each match's rates, from earlier days' matches alone."""
        home, away, rho = _core.dixon_coles_rates(self._columns(history), self._settings).T.copy()
        return Rates(home, away, rho if self.rho else 0.0)

    def fit(self, matches: Any) -> DixonColesFit:
        """Fit each league to all its results, weighted as on the day after the last.

        Parameters
        ----------
        matches
            A table of matches, or a source of one. It needs no dates if `half_life` is None.

        Returns
        -------
        DixonColesFit
            Ratings, home advantage, rho and diagnostics, and forecasts of any pairing.

        Raises
        ------
        InputError
            If the table is not valid, or has no results.

        Warns
        -----
        DataWarning
            If a league's teams fall into groups that never met, or the fit does not converge.
        """
        history = History.of(self._dated(matches), odds=False)
        columns = self._columns(history)
        fits = []
        for league in leagues_with_results(columns):
            past, moment = after_results(columns, league)
            fit = LeagueFit.of(history, history.league_names[league], past, self._settings, moment)
            _report(fit, unconnected_groups(past), history.team_names)
            fits.append(fit)
        return DixonColesFit(self.name, tuple(fits))

    def outlook(
        self, history: History, league: str, season: int, teams: Sequence[str], day: int
    ) -> Outlook:
        """Return the ratings of `teams` for the rest of `season`, from the matches before `day`."""
        past, moment = before(history, self._columns(history), league, season, teams, day)
        fit = LeagueFit.of(history, league, past, self._settings, moment)
        places = np.arange(len(teams))
        chosen = np.concatenate([places, len(fit.teams) + places, [-3, -2]])
        mean, covariance = fit.parameters[chosen], fit.covariance[np.ix_(chosen, chosen)]
        drift = per_parameter(len(teams), **_DRIFT)
        return Outlook.of_strengths(teams, mean, _DOUBT * covariance, drift, fit.rho)

    def _dated(self, matches: Any) -> Any:
        if self.half_life is not None or isinstance(matches, History):
            return matches
        table = as_matches(matches)
        if table["date"].notna().any():
            return table
        # Dates then only keep the seasons in order, and a pairing's meetings apart.
        season = table["season"].fillna(1970).to_numpy(np.int64)
        meeting = table.groupby(["league", "home_team", "away_team"]).cumcount().to_numpy()
        start = (season - 1970).astype("datetime64[Y]").astype("datetime64[s]")
        return table.assign(season=season, date=start + meeting.astype("timedelta64[D]"))

    def _columns(self, history: History) -> Columns:
        columns = Columns.of(history)
        if self.source == "xg" and columns.played.any() and np.isnan(columns.home_xg).all():
            raise InputError(f"{self.name} needs xG, and no match has any; use source='goals'")
        return columns


def _report(fit: LeagueFit, groups: list[list[int]], names: list[str]) -> None:
    if len(groups) > 1:
        examples = ", ".join(f"{len(group)} with {names[group[0]]!r}" for group in groups[:4])
        warn(
            f"the teams of {fit.league} fall into {len(groups)} groups that never met "
            f"({examples}{', ...' * (len(groups) > 4)}), so results say nothing of how the groups "
            "compare; check the spellings, or add matches that link them"
        )
    if not fit.converged:
        warn(
            f"the fit of {fit.league} stopped short after {fit.iterations} steps; "
            "use more matches or more shrinkage"
        )
