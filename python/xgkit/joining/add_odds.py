"""Put one source's odds on another source's matches."""

import reprlib
from collections.abc import Mapping

import numpy as np
import pandas as pd

from xgkit._arguments import Floats, Integers
from xgkit.errors import InputError
from xgkit.joining.problems import report_conflicts, report_doubts, report_unpaired
from xgkit.reading.frames import Source, as_listings, as_matches
from xgkit.tables.pairing.pair_rows import Links
from xgkit.tables.pairing.pair_tables import pair_tables
from xgkit.tables.schema import MARKETS, all_odds_columns, bookmakers, odds_columns


def add_odds(
    matches: Source, odds: Source, *, aliases: Mapping[str, str] | None = None
) -> pd.DataFrame:
    """Return `matches` with the odds of the same matches in another table.

    The two may spell teams differently: names are paired from the fixtures that the tables share.
    A match that cannot be paired safely gets no odds, and is reported in a `DataWarning`.

    Parameters
    ----------
    matches
        A table of matches, played or not, or anything that `read_matches` reads.
    odds
        A table of matches with odds, such as football-data.co.uk's files.
    aliases
        Names to pair whatever the evidence, as ``{name in odds: name in matches}``. The other
        way round is understood too.

    Returns
    -------
    pandas.DataFrame
        The rows, order and index of `matches`, with every odds column of `odds`. Where both
        price a market of a match, the prices of `odds` are taken; other prices are kept.

    Raises
    ------
    InputError
        If either table cannot be read, `odds` has no odds, or `aliases` does not map names.
    """
    ours, theirs = as_matches(matches), as_listings(odds)
    columns = all_odds_columns(theirs.columns)
    if not columns:
        raise InputError(
            "odds has no columns of odds, such as b365_home, b365_draw and b365_away; "
            "pass the matches first and the table with the odds second"
        )
    links, seasons = pair_tables(ours, theirs, _spellings(aliases, ours, theirs))

    offered = _prices(theirs, columns)
    conflicts = _conflicts(links, offered)
    source = np.full(len(ours), -1)
    source[links.ours] = links.theirs
    had_odds = ~np.isnan(_prices(ours, all_odds_columns(ours.columns))).all(axis=0)
    report_unpaired(ours, seasons, unpriced=(source < 0) & ~had_odds)
    report_doubts(ours, seasons, links)
    if len(conflicts):
        report_conflicts(ours, conflicts)
        source[conflicts] = -1

    prices = offered.take(source, axis=1) if len(theirs) else np.empty((len(columns), len(ours)))
    prices[:, source < 0] = np.nan
    _keep_unreplaced(prices, columns, ours)
    added = pd.DataFrame(prices.T, ours.index, columns, copy=False)
    joined = pd.concat([ours.loc[:, ~ours.columns.isin(columns)], added], axis=1)
    if ours.columns.isin(columns).any():
        joined = joined[list(dict.fromkeys([*ours.columns, *columns]))]
    providers = {*ours.attrs.get("sources", ()), *theirs.attrs.get("sources", ())}
    joined.attrs = {**ours.attrs, "sources": tuple(sorted(providers))}
    return joined


def _spellings(
    aliases: Mapping[str, str] | None, ours: pd.DataFrame, theirs: pd.DataFrame
) -> set[tuple[str, str]]:
    """Return the aliases as (our name, their name), whichever way round each was written."""
    if aliases is None:
        return set()
    if not isinstance(aliases, Mapping) or not all(
        isinstance(name, str) for pair in aliases.items() for name in pair
    ):
        raise InputError(
            f"aliases is {reprlib.repr(aliases)}, but must map names in the odds to names in the "
            "matches, such as {'Wolves': 'Wolverhampton Wanderers'}"
        )
    our_names, their_names = (
        {*table["home_team"].unique(), *table["away_team"].unique()} for table in (ours, theirs)
    )
    return {
        (value, key) if key in their_names and value in our_names else (key, value)
        for key, value in aliases.items()
    }


def _prices(table: pd.DataFrame, columns: list[str]) -> Floats:
    """Return `columns` as an array with one row for each of them."""
    prices: Floats = table[columns].to_numpy(np.float64, na_value=np.nan).T
    return prices


def _conflicts(links: Links, offered: Floats) -> Integers:
    """Return our rows that are linked to several rows of odds that are not copies."""
    tied = np.bincount(links.ours)[links.ours] > 1
    if not tied.any():
        return links.ours[tied]
    rows = pd.DataFrame(offered[:, links.theirs[tied]].T).assign(ours=links.ours[tied])
    versions = rows.drop_duplicates()["ours"].to_numpy()
    return np.flatnonzero(np.bincount(versions) > 1)


def _keep_unreplaced(prices: Floats, columns: list[str], ours: pd.DataFrame) -> None:
    """Fill `prices` with our own, a whole market at a time so that no book is a mixture."""
    place = {name: number for number, name in enumerate(columns)}
    for market in MARKETS:
        for book in bookmakers(ours.columns.intersection(columns), market):
            names = odds_columns(book, market)
            places = [place[name] for name in names]
            new, old = prices[places], _prices(ours, names)
            keep = np.isnan(new).sum(axis=0) > np.isnan(old).sum(axis=0)
            prices[places] = np.where(keep, old, new)
