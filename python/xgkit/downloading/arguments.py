"""Check the seasons and sites that a user asks for."""

from collections.abc import Iterable
from typing import Any, TypeAlias, get_args

from xgkit._arguments import as_choice, as_string, is_several
from xgkit.competitions.leagues import LEAGUES, league_name
from xgkit.competitions.seasons import season_year
from xgkit.downloading import football_data, understat
from xgkit.downloading.remote_files import RequestedSeason, SiteName
from xgkit.errors import InputError

Leagues: TypeAlias = str | Iterable[str]
Seasons: TypeAlias = int | str | Iterable[int | str]
#: In order of preference.
SITE_NAMES: tuple[SiteName, ...] = get_args(SiteName)


def as_seasons(league: Leagues, season: Seasons) -> list[RequestedSeason]:
    """Return every combination of the leagues and seasons, without repeats."""
    leagues = dict.fromkeys(
        league_name(as_string("league", name)) for name in _as_list("league", league)
    )
    years = dict.fromkeys(map(season_year, _as_list("season", season)))
    return [RequestedSeason(name, year) for name in leagues for year in years]


def choose_sites(
    source: SiteName | Iterable[SiteName] | None, season: RequestedSeason, *, shots: bool
) -> list[SiteName]:
    """Return the sites that `source` names, or the default ones. Refuse any that lacks `season`."""
    covered: dict[SiteName, bool] = {
        "understat": understat.covers(season),
        "football-data": football_data.covers(season),
    }
    if source is None:
        sites = [name for name in covered if covered[name]]
    else:
        sites = list(
            dict.fromkeys(as_choice("source", s, SITE_NAMES) for s in _as_list("source", source))
        )
    lacking = [name for name in sites if not covered.get(name, True)]
    if lacking or not sites:
        raise InputError(f"{season} is not at {' or '.join(lacking or covered)}. {_coverage()}")
    if shots and sites == ["football-data"]:
        raise InputError(f"football-data has no shots for {season}. {_coverage()}")
    return sites


def _as_list(name: str, value: Any) -> list[Any]:
    values = list(value) if is_several(value) else [value]
    if not values:
        raise InputError(f"{name} is empty, but must name at least one {name}")
    return values


def _coverage() -> str:
    """Say which leagues and years each site has, for a message."""
    codes = ", ".join(league.understat for league in LEAGUES if league.understat)
    divisions = ", ".join(league.division for league in LEAGUES if league.division)
    return (
        f"Understat has {codes} from {understat.FIRST_YEAR}; football-data has {divisions} from "
        f"{football_data.FIRST_YEAR}. For StatsBomb's open data, name the source 'statsbomb'"
    )
