"""Read shots and matches from files and frames, recognising the source by its content."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from xgkit.errors import InputError, warn
from xgkit.reading.files import find_files
from xgkit.reading.parsing.cells import TextColumn, labels_of
from xgkit.reading.parsing.containers import frame_sheet, to_pandas
from xgkit.reading.parsing.parsed_table import listed
from xgkit.reading.sources import Loader, Source, load
from xgkit.reading.tidying.fixtures import require_rows
from xgkit.reading.tidying.layout import recognise
from xgkit.reading.tidying.options import Options
from xgkit.reading.tidying.output import attempts_table
from xgkit.reading.tidying.parts import extra_columns, select
from xgkit.reading.tidying.shot_rows import read_attempts
from xgkit.reading.tidying.vocabulary import OWN_GOAL


def read_shots(
    source: Source,
    *,
    league: str | None = None,
    season: int | str | None = None,
    columns: Mapping[str, str] | None = None,
    dayfirst: bool | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a table of shots.

    Understat, StatsBomb and FotMob are recognised by their content. A table of your own needs
    at least a match id, a team and an xG. A match that is read twice is kept once.

    Parameters
    ----------
    source
        A path, a folder, a glob, a pandas, polars or Arrow frame, or a list of them.
    league, season
        For files that do not name their own, inside or in their file name. These never relabel
        or filter a file that does.
    columns
        Our names to yours, as in ``{"xg": "my name"}``, where yours are not the usual ones.
    dayfirst
        Whether 01/02/2024 is in February. Needed only if no date in the file shows it.
    encoding
        That of text files. UTF-8, UTF-16 and Windows-1252 need no naming.

    Returns
    -------
    pandas.DataFrame
        A row for each shot: ``match_id league season date home_team away_team home_goals
        away_goals side team player minute xg is_goal chain``, then ``x y body_part situation
        last_action`` where known, then your other columns. An own goal counts in the score and
        has no row. ``attrs["sources"]`` names the providers.

    Raises
    ------
    InputError
        If the source holds no shots or a value is unusable. The message names the file, the
        row, the value and the remedy.
    """
    options = Options.of(league, season, columns, dayfirst, encoding)
    return _noting_others(load(source, options, "shots"), options)


def read_matches(
    source: Source,
    *,
    league: str | None = None,
    season: int | str | None = None,
    columns: Mapping[str, str] | None = None,
    dayfirst: bool | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a table of matches. Shots are added up into matches.

    Understat, football-data.co.uk, StatsBomb, FBref and FiveThirtyEight are recognised by their
    content. A table of your own needs at least two teams and a score. A match that is read twice
    is kept once, with what its copies know between them.

    Parameters
    ----------
    source
        A path, a folder, a glob, a pandas, polars or Arrow frame, or a list of them.
    league, season, columns, dayfirst, encoding
        As for `read_shots`.

    Returns
    -------
    pandas.DataFrame
        A row for each match: ``match_id league season date home_team away_team home_goals
        away_goals home_xg away_xg``, then odds such as ``b365_home``, then your other columns.
        An unplayed match has missing goals. ``attrs["sources"]`` names the providers.

    Raises
    ------
    InputError
        If the source holds no matches or a value is unusable. The message names the file, the
        row, the value and the remedy.
    """
    options = Options.of(league, season, columns, dayfirst, encoding)
    return _noting_others(load(source, options, "matches"), options)


def read_table(
    source: Source,
    *,
    league: str | None = None,
    season: int | str | None = None,
    columns: Mapping[str, str] | None = None,
    dayfirst: bool | None = None,
    encoding: str | None = None,
    add_up: bool = False,
) -> pd.DataFrame:
    """Read the shots of a source or, if it has none or with `add_up`, its matches.

    The options are those of `read_shots`. Rows of another `league` or `season` are returned
    without a warning, for the caller to filter.
    """
    options = Options.of(league, season, columns, dayfirst, encoding)
    return load(source, options, "matches" if add_up else None)


def parse_table(content: bytes, name: str) -> pd.DataFrame:
    """Read what a file called `name` would hold, as `read_table` does, touching no disk."""
    loader = Loader(Options(), None)
    loader.add_sheets(loader.opener().parse(content, Path(name)))
    return loader.table()


@dataclass(frozen=True, eq=False)
class SavedShots:
    """One table of shots, both as it was saved and in our columns.

    Attributes
    ----------
    saved
        Every row under the source's own headers. The cells of a text file stay text.
    shots
        The rows that are shots, indexed by their position in `saved`. It has the columns that
        describe a shot and the user's others, but nothing about the match.
    """

    saved: pd.DataFrame
    shots: pd.DataFrame


def read_saved_shots(
    source: Source, *, columns: Mapping[str, str] | None = None, encoding: str | None = None
) -> SavedShots:
    """Read one file or frame of shots so that a column can be added to it. It needs no matches."""
    options = Options.of(columns=columns, encoding=encoding)
    if (frame := to_pandas(source)) is not None:
        sheets = [frame_sheet(frame)]
    else:
        paths, _ = find_files(source)
        opener = Loader(options, "shots").opener(paths)
        sheets = [sheet for path in paths for sheet in opener.open(path)]
    if len(sheets) > 1:
        raise InputError(f"give one table at a time, not {listed([s.name for s in sheets])}")
    [sheet] = sheets
    if frame is None:
        sheet.rows = np.arange(len(sheet))
        frame = pd.DataFrame(
            {
                header: labels_of(cells).text() if isinstance(cells, TextColumn) else cells
                for header, cells in sheet.columns.items()
            }
        )
    recognise(sheet, options.columns, "shots")
    require_rows(sheet)
    result, shots = read_attempts(sheet)
    if "team" in sheet:
        shots["team"] = sheet.labels("team")
    shots |= extra_columns(sheet, [str(name) for name in shots])
    rows = np.flatnonzero(result != OWN_GOAL)
    table = attempts_table(select(shots, rows), [sheet.provider])
    return SavedShots(frame, table.set_axis(pd.Index(sheet.rows[rows])))


def _noting_others(table: pd.DataFrame, options: Options) -> pd.DataFrame:
    """Warn a user who may have taken `league` or `season` for a filter."""
    for name, asked in (("league", options.league), ("season", options.season)):
        if asked is not None and (others := set(table[name].dropna().unique()) - {asked}):
            warn(
                f"{name}={asked!r} only names matches that do not name their own, so the table "
                f"also has {listed(sorted(others))}; filter it if you want {asked!r} alone"
            )
    return table
