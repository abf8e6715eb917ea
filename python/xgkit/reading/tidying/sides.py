"""Group a sheet's shots into matches, and work out which side took each."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from xgkit._arguments import Floats, Integers
from xgkit.competitions.leagues import UNKNOWN_LEAGUE
from xgkit.errors import warn
from xgkit.reading.parsing.cells import Labels, Mask, Objects, labels_of, to_id, to_name
from xgkit.reading.parsing.headers import header_key
from xgkit.reading.parsing.parsed_table import Sheet, listed
from xgkit.reading.tidying import fixtures
from xgkit.reading.tidying.dates import read_dates
from xgkit.reading.tidying.options import Options
from xgkit.reading.tidying.parts import Columns, group, stack
from xgkit.reading.tidying.seasons import written_seasons
from xgkit.reading.tidying.slips import mend_slips
from xgkit.reading.tidying.vocabulary import is_side, to_side
from xgkit.tables.schema import UNKNOWN_TEAM

_ONE_MATCH = "an earlier shot of this match has another"


class Grouping:
    """The matches of a sheet of shots.

    Attributes
    ----------
    matches
        A row for each, without the score.
    match, away
        Each shot's row of `matches`, and whether the away side took it.
    """

    def __init__(self, sheet: Sheet, options: Options) -> None:
        self._sheet = sheet
        _find_side_column(sheet)
        mend_slips(sheet)
        has_pairing = "home_team" in sheet or "away_team" in sheet
        pairing = fixtures.read_pairing(sheet) if has_pairing else None
        ids, leagues = sheet.labels("match_id", to_id), fixtures.read_leagues(sheet, options)
        dates = read_dates(sheet, options.dayfirst)
        seasons = written_seasons(sheet, dates)
        days = dates.astype("datetime64[D]").view(np.int64)

        teams = [team.codes for team in pairing] if pairing else []
        if "match_id" in sheet:
            sheet.refuse(ids.codes < 0, "match_id", "every shot needs its match")
        elif not pairing:
            teams = self._pairs_without_id()
        # One id can serve several matches: in other leagues or seasons, or in each round.
        self.match, self._first = group([ids.codes, leagues.codes, seasons, days, *teams])
        first = self._first

        self.matches: Columns = {
            "match_id": ids[first].array(),
            "league": leagues[first].array(),
            "season": seasons[first],
            "date": dates[first],
        }
        if "neutral" in sheet:
            self.matches["neutral"] = self.per_match("neutral", sheet.flags("neutral"))
        stated = self._stated_sides()
        if pairing:
            self.away = self._sides_in(*pairing, stated)
            names = [team[first].array() for team in pairing]
        else:
            self.away, names = self._teams_from_shots(stated)
        self.matches |= {"home_team": names[0], "away_team": names[1]}
        self._refuse_split_matches(ids.codes[first], days[first])
        fixtures.complete_seasons(self.matches, sheet, options)

    def per_match(self, name: str, values: Floats) -> Floats:
        """Return a value for each match, refusing shots of one match that disagree on it."""
        chosen = values[self._first]
        if not np.array_equal(chosen[self.match], values):
            known = np.flatnonzero(~np.isnan(values))[::-1]
            chosen[self.match[known]] = values[known]
            differs = np.abs(values - chosen[self.match]) > 0
            self._sheet.refuse(differs, name if name in self._sheet else "score", _ONE_MATCH)
        return chosen

    def _pairs_without_id(self) -> list[Integers]:
        sheet = self._sheet
        if not all(name in sheet for name in ("team", "opponent", "date")):
            sheet.lack(
                "match_id",
                "does not say which match each shot is from: it needs a match_id, "
                "or home_team and away_team",
            )
        return list(np.sort(self._both_teams().codes.reshape(2, -1), axis=0))

    def _both_teams(self) -> Labels:
        """Return every shot's team, followed by every shot's opponent."""
        team = fixtures.read_team(self._sheet, "team")
        opponent = self._sheet.labels("opponent", to_name)
        both: Labels = stack([{"name": team}, {"name": opponent}])["name"]
        return both

    def _stated_sides(self) -> Mask | None:
        sheet = self._sheet
        if "side" in sheet:
            name, away = "side", sheet.labels("side", to_side, "home or away").array(float, np.nan)
        elif "is_home" in sheet:
            name, away = "is_home", 1 - sheet.flags("is_home")
        else:
            return None
        sheet.refuse(np.isnan(away), name, "must say home or away")
        return away.astype(np.bool_)

    def _sides_in(self, home: Labels, away: Labels, stated: Mask | None) -> Mask:
        sheet = self._sheet
        if "team" not in sheet:
            if stated is None:
                sheet.lack("team", "does not say who took each shot: it needs a team or a side")
            return stated
        team = (
            fixtures.read_team(sheet, "team") if stated is None else sheet.labels("team", to_name)
        )
        is_home, is_away = fixtures.same_labels(team, home), fixtures.same_labels(team, away)
        if stated is None:
            sheet.refuse(~is_home & ~is_away, "team", "must be its match's home or away team")
            return np.asarray(is_away)
        wrong = ~np.where(stated, is_away, is_home) & (team.codes >= 0)
        sheet.refuse(wrong, "team", "must be the home_team or away_team that its side names")
        return stated

    def _teams_from_shots(self, stated: Mask | None) -> tuple[Mask, list[Objects]]:
        """Name each match's teams from its shots. With no sides stated, the venue is unknown."""
        sheet, count = self._sheet, len(self._first)
        if "team" not in sheet:
            if stated is None:
                sheet.lack("team")
            return stated, [np.full(count, name, object) for name in ("Home team", "Away team")]
        both = self._both_teams()
        names = np.array([*sorted(both.values), UNKNOWN_TEAM], object)
        rank = {name: place for place, name in enumerate(names)}
        team, opponent = np.array([*map(rank.get, both.values), -1])[both.codes].reshape(2, -1)
        named = opponent >= 0
        away = stated
        if away is None:
            earliest = np.full(count, len(names))
            np.minimum.at(earliest, self.match, np.where(named, np.minimum(team, opponent), team))
            away = team != earliest[self.match]
            self.matches["neutral"] = np.ones(count)

        # Written backwards, so that the earliest shot has the last word.
        sides = np.full((2, count), -1)
        sides[1 - away[named][::-1], self.match[named][::-1]] = opponent[named][::-1]
        sides[away[::-1].astype(int), self.match[::-1]] = team[::-1]
        third = "its match already has other teams; give each match its own match_id"
        sheet.refuse(sides[away.astype(int), self.match] != team, "team", third)
        sheet.refuse((sides[0] == sides[1])[self.match], "team", "it is on both sides of its match")
        sheet.refuse(named & (sides[1 - away, self.match] != opponent), "opponent", third)
        if len(alone := np.flatnonzero((sides < 0).any(axis=0))):
            warn(
                f"{sheet.name}: only one team has shots in match "
                f"{listed(self.matches['match_id'][alone].tolist())}, so the other is taken to "
                f"have had none and is called {UNKNOWN_TEAM!r}. An opponent column would name it"
            )
        return away, list(names[sides])

    def _refuse_split_matches(self, ids: Integers, days: Integers) -> None:
        """Refuse two groups that share an id and are too alike to be different matches."""
        if "match_id" not in self._sheet or np.bincount(ids).max() == 1:
            return
        matches = self.matches
        latest: dict[tuple[int, Any], int] = {}
        for row in np.argsort(days, kind="stable").tolist():
            for team in {matches["home_team"][row], matches["away_team"][row]} - {UNKNOWN_TEAM}:
                other = latest.get((ids[row], team))
                latest[ids[row], team] = row
                if other is not None and (name := self._stray_field(other, row)):
                    self._sheet.refuse(self.match == max(row, other), name, _ONE_MATCH)

    def _stray_field(self, earlier: int, later: int) -> str | None:
        """Name the field that parts two groups of one id and team, unless they are two matches."""
        fields = ("league", "season", "date", "home_team", "away_team")
        pairs = {name: self.matches[name][[earlier, later]] for name in fields}
        if (pairs["date"][1] - pairs["date"][0]) > np.timedelta64(2, "D"):
            return None
        if abs(np.diff(pairs["season"])[0]) > 0 or len({*pairs["league"]} - {UNKNOWN_LEAGUE}) > 1:
            return None
        differing = (name for name, (a, b) in pairs.items() if str(a) != str(b))
        return next((name for name in differing if name in self._sheet), "match_id")


def _find_side_column(sheet: Sheet) -> None:
    """Notice sides under a name that usually means something else."""
    fields = sheet.fields
    if "away_team" not in sheet and header_key(fields.get("home_team")) == "home":
        fields.setdefault("is_home", fields.pop("home_team"))
    if "side" in sheet or "is_home" in sheet:
        return
    if _says_sides(sheet, venue := sheet.headers.get("venue")):
        fields["side"] = venue
    elif (
        "home_team" in sheet
        and not _says_sides(sheet, fields["home_team"])
        and _says_sides(sheet, fields.get("team"))
    ):
        fields["side"] = fields.pop("team")


def _says_sides(sheet: Sheet, header: Hashable) -> bool:
    return header in sheet.columns and all(map(is_side, labels_of(sheet.columns[header]).values))
