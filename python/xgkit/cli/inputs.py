"""The options that say which data to read, and reading it."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import xgkit as xk
from xgkit.cli.parsing import items, pairs
from xgkit.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

League = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="Such as EPL. Repeat it, or separate several with commas."),
]
Season = Annotated[
    list[str] | None, Option(metavar="YEAR", help="Such as 2024 or 2024/25. Several, as above.")
]
Columns = Annotated[
    list[str] | None,
    Option("--column", metavar="OURS=THEIRS", help='Name a column, as in "xg=shot quality".'),
]
Encoding = Annotated[str | None, Option(metavar="NAME", help="Of text files, if it is unusual.")]


@dataclass(frozen=True)
class Data:
    """Files, or else seasons in the download cache."""

    paths: Annotated[
        list[str] | None,
        Argument(
            metavar="PATHS",
            help="Files, folders or wildcards. With none, --league and --season read the cache.",
        ),
    ] = None
    league: League = None
    season: Season = None
    column: Columns = None
    dayfirst: Annotated[
        bool | None,
        Option("--dayfirst/--monthfirst", help="How to read 01/02/2024, if nothing else tells."),
    ] = None
    encoding: Encoding = None

    @property
    def leagues(self) -> list[str]:
        """The chosen leagues, by their full names."""
        from xgkit.competitions.leagues import league_name

        return list(dict.fromkeys(map(league_name, items(self.league))))

    @property
    def seasons(self) -> list[int]:
        """The chosen seasons' starting years, in order."""
        from xgkit.competitions.leagues import season_year

        return sorted(set(map(season_year, items(self.season))))

    def finest(self, *, history: bool = False) -> "pd.DataFrame":
        """Return the chosen seasons' shots, or else matches. `history` keeps earlier files too."""
        if not self.paths:
            with suppress(InputError):
                return self._cached(self.seasons, shots=True)
            return self._cached(self.seasons)
        return self._chosen(self._read(add_up=False), history=history)

    def shots(self) -> "pd.DataFrame":
        """Return the chosen seasons' shots."""
        from xgkit.reading.frames import as_shots

        return as_shots(self.finest()) if self.paths else self._cached(self.seasons, shots=True)

    def history(self) -> "pd.DataFrame":
        """Return the matches of the chosen seasons, and earlier ones for models to learn from."""
        import pandas as pd

        if self.paths:
            return self._chosen(self._read(add_up=True), history=True)
        tables = [self._cached(self.seasons)]
        for league in self.leagues:
            with suppress(InputError):  # the cache goes back no further
                for year in count(self.seasons[-1] - 1, -1):
                    if year not in self.seasons:
                        tables.append(xk.read_cache(league, year))
        matches = pd.concat(tables[::-1], ignore_index=True)
        matches.attrs = tables[0].attrs
        return matches

    def naming(self) -> dict[str, Any]:
        """Return the reading options. A lone league or season names the files that name none."""
        return {
            "league": self.leagues[0] if len(self.leagues) == 1 else None,
            "season": self.seasons[0] if len(self.seasons) == 1 else None,
            "dayfirst": self.dayfirst,
            "encoding": self.encoding,
        }

    def _read(self, *, add_up: bool) -> "pd.DataFrame":
        from xgkit.reading.readers import read_table

        return read_table(
            self.paths, columns=column_names(self.column), add_up=add_up, **self.naming()
        )

    def _cached(self, seasons: list[int], *, shots: bool = False) -> "pd.DataFrame":
        if not self.leagues or not seasons:
            raise InputError("give files or folders, or --league and --season to read a download")
        return xk.read_cache(self.leagues, seasons, shots=shots)

    def _chosen(self, table: "pd.DataFrame", *, history: bool) -> "pd.DataFrame":
        choices: dict[str, list[Any]] = {"league": self.leagues, "season": self.seasons}
        for name, chosen in choices.items():
            if not chosen:
                continue
            held = sorted(table[name].dropna().unique().tolist())
            if absent := [choice for choice in chosen if choice not in held]:
                others = ", ".join(map(str, held)) or "none"
                raise InputError(f"the data has no {name} {absent[0]!r}; it has {others}")
            if name == "season" and history:
                chosen = [year for year in held if year <= chosen[-1]]
            table = table[table[name].isin(chosen)]
        return table


@dataclass(frozen=True)
class Odds:
    """Files of bookmakers' prices, to join to the matches."""

    odds: Annotated[
        list[str] | None,
        Option(metavar="PATHS", help="Files or folders of odds, such as football-data.co.uk's."),
    ] = None
    alias: Annotated[
        list[str] | None,
        Option(metavar="NAME=NAME", help="Pair two names of a team, if they are not found to be."),
    ] = None

    def joined(self, matches: "pd.DataFrame", data: Data) -> "pd.DataFrame":
        """Return `matches` with any odds that were given."""
        from xgkit.reading.readers import read_table

        if not self.odds:
            return matches
        prices = read_table(self.odds, add_up=True, **data.naming())
        aliases = pairs("--alias", self.alias, "Wolverhampton Wanderers=Wolves")
        return xk.add_odds(matches, prices, aliases=aliases)


def column_names(option: list[str] | None) -> dict[str, str] | None:
    """Return ``--column`` as the readers take it."""
    return pairs("--column", option, "xg=shot quality")
