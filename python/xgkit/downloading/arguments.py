"""The seasons and sources that a user asks for."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

from xgkit._arguments import as_choice, as_words, is_several
from xgkit.competitions.leagues import LEAGUES, league_name, season_year
from xgkit.downloading import football_data, understat
from xgkit.downloading.files import Season
from xgkit.errors import InputError

SourceName: TypeAlias = Literal["understat", "football-data", "statsbomb"]
Leagues: TypeAlias = str | Iterable[str]
Seasons: TypeAlias = int | str | Iterable[int | str]
SOURCES: tuple[SourceName, ...] = ("understat", "football-data", "statsbomb")


def as_seasons(league: Leagues, season: Seasons) -> list[Season]:
    """Return every season asked for of every league asked for, once each."""
    leagues = dict.fromkeys(
        league_name(as_words("league", name)) for name in _listed("league", league)
    )
    years = dict.fromkeys(map(season_year, _listed("season", season)))
    return [Season(name, year) for name in leagues for year in years]


def as_sources(
    source: SourceName | Iterable[SourceName] | None, season: Season, *, shots: bool
) -> list[SourceName]:
    """Return the sources named, or else the usual ones for `season`, if they can supply it."""
    covered: dict[SourceName, bool] = {
        "understat": understat.covers(season),
        "football-data": football_data.covers(season),
    }
    if source is None:
        sources = [name for name in covered if covered[name]]
    else:
        sources = list(
            dict.fromkeys(as_choice("source", s, SOURCES) for s in _listed("source", source))
        )
    lacking = [name for name in sources if not covered.get(name, True)]
    if lacking or not sources:
        raise InputError(f"{season} is not at {' or '.join(lacking or covered)}. {_coverage()}")
    if shots and sources == ["football-data"]:
        raise InputError(f"football-data has no shots for {season}. {_coverage()}")
    return sources


def _listed(name: str, value: Any) -> list[Any]:
    values = list(value) if is_several(value) else [value]
    if not values:
        raise InputError(f"{name} is empty, but must name at least one {name}")
    return values


def _coverage() -> str:
    codes = ", ".join(league.understat for league in LEAGUES if league.understat)
    divisions = ", ".join(league.division for league in LEAGUES if league.division)
    return (
        f"Understat has {codes} from {understat.FIRST_YEAR}; football-data has {divisions} from "
        f"{football_data.FIRST_YEAR}. For StatsBomb's open data, name the source 'statsbomb'"
    )
