"""The benchmarks' inputs at each size, made when first asked for."""

from functools import cached_property

import numpy as np
import pandas as pd
import polars as pl
import synthetic
from rivals import reference
from spec import BIG_5, MATCH, SEASON, TENFOLD

import xgkit as xk

_COPIES = 10
_ID_STEP = 10**7
_LEAGUE, _SEASON = "ENG-Premier League", 2021


class MissingDataError(Exception):
    """The data folder lacks a file."""


class Data:
    """The Big 5 of 2014/15 to 2021/22, from `folder` or else synthetic."""

    def __init__(self, folder, scratch):
        self.scratch, self.kind = scratch, "real" if folder else "synthetic"
        self.folder = folder or scratch / "synthetic"
        if folder is None:
            synthetic.write(self.folder)
        for league in reference.LEAGUES:
            for season in reference.SEASONS:
                for path in reference.paths(self.folder, league, season):
                    if not path.is_file():
                        raise MissingDataError(f"{path} is missing; see docs/benchmarks.md")

    @property
    def description(self):
        return f"{self.kind} data: {len(self._matches):,} matches and {len(self._shots):,} shots"

    def shots(self, size):
        return _resized(self._shots, size)

    def matches(self, size):
        """Return matches with their xG and odds."""
        return _resized(self._matches, size)

    def unpriced_matches(self, size):
        return _resized(self._unpriced_matches, size)

    def odds(self, size):
        return _resized(self._odds, size)

    def raw_shots(self, size):
        """Return the shots as `reference` reads them."""
        return _resized(self._raw_shots, size)

    def plain_matches(self, size):
        """Return the matches as `reference` has them, with their odds."""
        return _resized(self._plain_matches, size)

    def league(self, seasons):
        """Return one league's last `seasons` seasons, in order of date."""
        matches = self._matches
        chosen = (matches["league"] == _LEAGUE) & (matches["season"] > _SEASON - seasons)
        return matches[chosen].sort_values("date", ignore_index=True)

    def sides(self, size):
        """Return the xG of each chance, and the offsets of the sides that `shot_outcomes` takes."""
        xg, offsets = self._sides
        offsets = np.r_[0, np.resize(np.diff(offsets), 2 * size.count).cumsum()]
        return np.resize(xg, offsets[-1]), offsets

    def rates(self, size):
        """Return home and away goal rates: the forecasts of the 28 rolling models."""
        return tuple(np.resize(rates, size.count) for rates in self._rates)

    def books(self, size):
        """Return Bet365's home, draw and away prices."""
        return np.resize(self._matches[reference.ODDS].dropna().to_numpy(), (size.count, 3))

    def files(self, size):
        """Return the paths of the shot files, and of the odds files."""
        if size == SEASON:
            return [[path] for path in reference.paths(self.folder, "EPL", _SEASON)]
        pairs = [
            reference.paths(self.folder, league, season)
            for league in reference.LEAGUES
            for season in reference.SEASONS
        ]
        return [list(paths) for paths in zip(*pairs, strict=True)]

    def shot_files(self, size):
        return self._tenfold_shot_files if size == TENFOLD else self.files(size)[0]

    @cached_property
    def _shots(self):
        return xk.read_shots(self.files(BIG_5)[0])

    @cached_property
    def _unpriced_matches(self):
        return xk.read_matches(self._shots)

    @cached_property
    def _odds(self):
        return xk.read_matches(self.files(BIG_5)[1])

    @cached_property
    def _matches(self):
        return xk.add_odds(self._unpriced_matches, self._odds)

    @cached_property
    def _raw_shots(self):
        return reference.load_shots(self.folder)

    @cached_property
    def _plain_matches(self):
        return reference.with_odds(reference.matches_from(self._raw_shots), self.folder)

    @cached_property
    def _sides(self):
        return chances(self._shots)

    @cached_property
    def _rates(self):
        forecasts = pd.concat(model.predict(self._matches) for model in xk.rolling_models()[::-1])
        rates = forecasts[["home_rate", "away_rate"]].to_numpy()
        return rates[(rates > 0).all(axis=1)].T  # SciPy's skellam has no answer at a rate of 0

    @cached_property
    def _tenfold_shot_files(self):
        paths = []
        for source in self.files(BIG_5)[0]:
            shots = pl.read_csv(source, infer_schema=False)
            for copy in range(_COPIES):
                paths.append(self.scratch / f"copy{copy}-{source.name}")
                shots.with_columns(
                    pl.col("league", "home_team", "away_team") + f" {_letter(copy)}",
                    pl.col("id", "match_id").cast(pl.Float64).cast(pl.Int64) + copy * _ID_STEP,
                ).write_csv(paths[-1])
        return paths


def chances(shots):
    """Return the xG of each chain of shots, and each side's offset, in the matches' own order."""
    match, ids = shots["match_id"].factorize()
    side = 2 * match + (shots["side"] == "away").to_numpy()
    xg = 1 - (1 - shots["xg"]).groupby([side, shots["chain"]]).prod()
    counts = np.bincount(xg.index.get_level_values(0), minlength=2 * len(ids))
    return xg.to_numpy(), np.r_[0, counts.cumsum()]


def _resized(table, size):
    """Return one match or season of a table, all of it, or ten copies as leagues of their own."""
    if size in (MATCH, SEASON):
        table = table[(table["league"] == _LEAGUE) & (table["season"] == _SEASON)]
        if size == MATCH:
            table = table[table["match_id"] == table["match_id"].min()]
        return table.reset_index(drop=True)
    if size == TENFOLD:
        return pd.concat([_renamed(table, copy) for copy in range(_COPIES)], ignore_index=True)
    return table


def _renamed(table, copy):
    names = table.columns.intersection(["league", "home_team", "away_team", "team", "player"])
    ids = table["match_id"].factorize()[0] + copy * _ID_STEP
    return table.assign(match_id=ids, **{name: table[name] + f" {_letter(copy)}" for name in names})


def _letter(copy):
    return f"({chr(ord('A') + copy)})"
