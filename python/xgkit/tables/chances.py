"""Add shots up into matches and their scoring chances."""

import hashlib
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from xgkit import _core
from xgkit._arguments import Floats, Integers, as_choice
from xgkit.tables.arrow_strings import as_native
from xgkit.tables.frames import FrameStyle
from xgkit.tables.labels import run_starts
from xgkit.tables.lazy import LazyColumns
from xgkit.tables.matches import Matches
from xgkit.tables.missing_shots import (
    find_missing_shots,
    warn_of_one_sided,
    without_one_sided_scores,
)
from xgkit.tables.schema import MATCH_KEYS, PARTIAL
from xgkit.tables.shots import Shots

Rebounds: TypeAlias = Literal["chain", "independent"]


@dataclass(frozen=True, eq=False)
class Chances:
    """The matches of a table of shots, and each side's chances as the kernels take them.

    Attributes
    ----------
    matches
        In order of kick-off and home team, with each side's total xG. That is NaN for a match
        whose shots have none, or are only one side's. Matches of filtered shots are marked in a
        `PARTIAL` column.
    xg, offsets
        Side ``s`` has the chances ``xg[offsets[s]:offsets[s + 1]]``. Sides are numbered as in
        `Shots`, since moving every shot into order of kick-off would be slow.
    places
        Match ``m`` has the home side ``2 * places[m]``, and the away side after it.
    """

    matches: Matches
    xg: Floats
    offsets: Integers
    places: Integers

    def stream_keys(self) -> NDArray[np.uint64]:
        """Return a key for each match's random stream, from its id alone, in order of `offsets`."""
        ids = self.matches.ids()[np.argsort(self.places)].tolist()
        digests = (hashlib.blake2b(str(id_).encode(), digest_size=8).digest() for id_ in ids)
        return np.frombuffer(b"".join(digests), "<u8").astype(np.uint64)


def as_rebounds(rebounds: Rebounds) -> Rebounds:
    """Check a `rebounds` argument."""
    return as_choice("rebounds", rebounds, get_args(Rebounds))


def add_up(shots: Shots, rebounds: Rebounds = "chain") -> Chances:
    """Return each side's chances. With ``"chain"``, a shot and its rebounds are one chance."""
    one_sided, partial, _ = find_missing_shots(shots)
    order = _by_kick_off(shots.matches)
    chains = shots.chain if rebounds == "chain" else None
    merged = _core.merge_chains(shots.xg, shots.side, chains, 2 * len(order))
    totals = merged["totals"].reshape(-1, 2).take(order, axis=0)
    warn_of_one_sided(shots, one_sided)
    totals[~(totals.sum(axis=1) > 0) | one_sided[order]] = np.nan
    home_xg, away_xg = totals.T.copy()
    given = shots.style.dtypes
    dtypes = LazyColumns.by_name(lambda: (*MATCH_KEYS, "neutral"), given.get)
    matches = replace(
        (without_one_sided_scores(shots) if one_sided.any() else shots).matches.take(order),
        home_xg=home_xg,
        away_xg=away_xg,
        rows=np.arange(len(order)),
        style=FrameStyle(attrs=shots.style.attrs, dtypes=dtypes),
    )
    if partial.any():
        matches = matches.with_extras({PARTIAL: partial[order].astype(np.int64)})
    return Chances(matches, merged["xg"], merged["offsets"], order)


def total_xg(shots: Shots) -> float:
    """Return the xG of all the shots that have any, with a shot and its rebounds as one chance."""
    merged = _core.merge_chains(shots.xg, shots.side, shots.chain, 2 * len(shots.matches))
    return float(np.nansum(merged["totals"]))


def matches_of(table: Matches | Shots) -> Matches:
    """Return a table's matches, adding up any shots."""
    return add_up(table).matches if isinstance(table, Shots) else table


def _by_kick_off(matches: Matches) -> Integers:
    """Order matches by kick-off, with the undated last, and then by home team and id."""
    keys = [np.isnat(matches.date).astype(np.int64), matches.date.view(np.int64), matches.home]
    order = _core.sort_order(keys)
    if len(run_starts((key[order] for key in keys[1:]), len(order))) < len(order):
        order = _core.sort_order([*keys, as_native(np.argsort(np.argsort(matches.ids())))])
    return order
