"""Read downloaded seasons from the cache, without the network."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from xgkit._arguments import as_choice, as_flag
from xgkit.competitions.leagues import find_league
from xgkit.downloading import files, football_data, statsbomb, understat
from xgkit.downloading.arguments import SOURCES, Leagues, Seasons, SourceName, as_seasons
from xgkit.downloading.cache import Cache
from xgkit.downloading.files import File, Season
from xgkit.errors import InputError, warn
from xgkit.joining.add_odds import add_odds
from xgkit.reading.readers import read_matches, read_shots
from xgkit.tables.schema import all_odds_columns


def read_cache(
    league: Leagues,
    season: Seasons,
    *,
    shots: bool = False,
    source: SourceName | None = None,
    cache_dir: str | os.PathLike[str] | None = None,
) -> pd.DataFrame:
    """Return the matches or the shots of seasons that `download` has fetched.

    Parameters
    ----------
    league
        A league in any usual spelling, such as ``"EPL"``, or several.
    season
        A starting year or a span such as ``"2024/25"``, or several.
    shots
        Whether to return the shots rather than the matches.
    source
        Whose matches or shots to read. By default the first that the cache holds of
        ``"understat"``, ``"football-data"`` and ``"statsbomb"``.
    cache_dir
        The cache's folder. By default ``XGKIT_CACHE_DIR``, or else the user's cache folder.

    Returns
    -------
    pandas.DataFrame
        A table of shots, or a table of matches with the coming fixtures and with any of
        football-data.co.uk's odds that the cache holds.

    Raises
    ------
    InputError
        If a season, or some of its shots, are not in the cache. The message says what to download.
    """
    shots = as_flag("shots", shots)
    seasons, cache = as_seasons(league, season), Cache(cache_dir)
    sources = SOURCES if source is None else (as_choice("source", source, SOURCES),)
    if shots and source == "football-data":
        raise InputError("football-data has no shots; choose 'understat' or 'statsbomb'")
    lists = {each: _find_list(cache, each, sources, shots) for each in seasons}
    if shots:
        return read_shots([path for each in lists.items() for path in _shot_paths(cache, *each)])

    fixtures = _fixtures(cache)
    tables = []
    for each, file in lists.items():
        odds = _odds(cache, each, fixtures)
        if file.site is football_data.SITE and odds is not None:
            tables.append(odds)
            continue
        matches = _matches(cache, each, file)
        priced = odds is not None and all_odds_columns(odds.columns)
        tables.append(add_odds(matches, odds) if priced else matches)
    return _stack(tables)


def _find_list(cache: Cache, season: Season, sources: Sequence[SourceName], shots: bool) -> File:
    """Return the cached file that lists a season's matches, from the first source that has one."""
    known: dict[SourceName, File | None] = {}
    if understat.covers(season):
        known["understat"] = understat.season_file(season)
    if football_data.covers(season) and not shots:
        known["football-data"] = football_data.season_file(season)
    if cache.holds(listing := statsbomb.COMPETITIONS.name):
        known["statsbomb"] = statsbomb.season_file(season, cache.path(listing).read_bytes())
    held = [file for name in sources if (file := known.get(name)) and cache.holds(file.name)]
    if not held:
        source = next((name for name in sources if name in known), "statsbomb")
        raise InputError(
            f"{season} is not in the cache at {cache.folder}; {_remedy(season, source, shots)}"
        )
    if shots and len(held) > 1:
        held.sort(
            key=lambda file: not any(cache.holds(f.name) for f in _shot_files(cache, season, file))
        )
    return held[0]


def _shot_files(cache: Cache, season: Season, listing: File) -> list[File]:
    matches = files.parse(cache.path(listing.name).read_bytes(), listing.name)
    if listing.site is understat.SITE:
        return understat.shot_files(season, matches)
    return statsbomb.shot_files(matches)


def _shot_paths(cache: Cache, season: Season, listing: File) -> list[Path]:
    paths = [cache.path(file.name) for file in _shot_files(cache, season, listing)]
    held = [path for path in paths if path.is_file()]
    if not held or len(held) < len(paths):
        part = f". To use the part that is there, read {held[0].parent}" if held else ""
        raise InputError(
            f"the cache has shots for {len(held):,} of the {len(paths):,} played matches of "
            f"{season}; {_remedy(season, listing.site.name, shots=True)}{part}"
        )
    if listing.site is understat.SITE:
        held = [path for path in paths if understat.has_shots(path.read_bytes())]
        if empty := [path.stem for path in paths if path not in held]:
            warn(f"{season}: Understat lists no shots for match {', '.join(empty)}")
    return held


def _matches(cache: Cache, season: Season, listing: File) -> pd.DataFrame:
    """Return a season's matches. StatsBomb's list has no xG, so its shots are used if all there."""
    if listing.site is statsbomb.SITE:
        events = _shot_files(cache, season, listing)
        if events and all(cache.holds(file.name) for file in events):
            return read_matches(_shot_paths(cache, season, listing))
    return read_matches(cache.path(listing.name))


def _fixtures(cache: Cache) -> pd.DataFrame | None:
    path = cache.path(football_data.FIXTURES.name)
    usable = path.is_file() and football_data.has_rows(path.read_bytes())
    # Doubts about the many other leagues in this file would only be noise.
    return files.parse(path.read_bytes(), football_data.FIXTURES.name) if usable else None


def _odds(cache: Cache, season: Season, fixtures: pd.DataFrame | None) -> pd.DataFrame | None:
    """Return football-data's results of a season and the fixtures that follow them."""
    if not football_data.covers(season):
        return None
    name = football_data.season_file(season).name
    tables = [read_matches(cache.path(name))] if cache.holds(name) else []
    if fixtures is not None:
        coming = fixtures[
            (fixtures["league"] == season.league) & (fixtures["season"] == season.year)
        ]
        for results in tables:
            # The two files are updated at different times, so a fixture may have been played.
            day = results["date"].max().normalize()
            latest = results[results["date"] >= day]["home_team"]
            coming_day = coming["date"].dt.normalize()
            on_the_day = (coming_day == day) & ~coming["home_team"].isin(latest)
            coming = coming[(coming_day > day) | on_the_day]
        tables += [coming] if len(coming) else []
    return _stack(tables) if tables else None


def _stack(tables: list[pd.DataFrame]) -> pd.DataFrame:
    return tables[0] if len(tables) == 1 else read_matches(tables)


def _remedy(season: Season, source: str, shots: bool) -> str:
    league = find_league(season.league)
    name = (league and (league.understat or league.division)) or season.league
    command = f"xgkit download --league {shlex.quote(name)} --season {season.year}"
    call = f"xk.download({name!r}, {season.year}"
    if shots:
        command, call = f"{command} --shots", f"{call}, shots=True"
    if source == "statsbomb":
        command, call = f"{command} --source statsbomb", f"{call}, source='statsbomb'"
    return f"run `{command}`, or {call}) in Python"
