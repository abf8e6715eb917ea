"""Put together a match whose shots were divided among files: by team, by player or by time."""

import numpy as np

from xgkit._arguments import Integers
from xgkit.reading.parsing.cells import Mask
from xgkit.reading.tidying.chains import rebound_chains
from xgkit.reading.tidying.parts import AWAY, MATCH, REBOUND, SERIAL, Columns, group

_MINUTES_OF_A_CHAIN = 1


def join_pieces(
    matches: Columns, shots: Columns, keeper: Integers, copies: Integers
) -> tuple[Mask, Mask]:
    """Return which of `copies` are really more of the match that is kept, and the shots to keep.

    Scores that were counted from goals, and chains, are brought up to date.
    """
    match, count = shots[MATCH], len(keeper)
    kept = keeper == np.arange(count)
    is_piece = np.zeros(count, np.bool_)
    is_piece[copies] = matches["match_id"][copies] == matches["match_id"][keeper[copies]]

    # A copy may have other xG or rounder places, but has the same players at the same minutes.
    rows = np.argsort(~kept[match], kind="stable")
    rows = rows[(kept | is_piece)[match[rows]]]
    identity = [_sides(shots, keeper), shots["minute"].astype(np.float64), shots["player"].codes]
    seen, seen_exactly = np.zeros((2, len(match)), np.bool_)
    for marks, keys in ((seen, identity), (seen_exactly, [*identity, shots["xg"]])):
        shot, first = group(key[rows] for key in keys)
        marks[rows] = match[rows[first[shot]]] != match[rows]
    is_piece &= 2 * np.bincount(match, seen, count) < np.bincount(match, minlength=count)
    added = is_piece[match] & ~seen_exactly
    if added.any():
        _add_goals(matches, shots, keeper, is_piece, added)
        _chain_again(shots, keeper, is_piece, kept[match] | added)
    return is_piece, kept[match] | added


def _sides(shots: Columns, keeper: Integers) -> Integers:
    sides: Integers = 2 * keeper[shots[MATCH]] + shots[AWAY]
    return sides


def _add_goals(
    matches: Columns, shots: Columns, keeper: Integers, is_piece: Mask, added: Mask
) -> None:
    pieces = np.flatnonzero(is_piece & matches["counted"] & matches["counted"][keeper])
    again = ~added & (shots["is_goal"] == 1)
    for name, side in (("home_goals", ~shots[AWAY]), ("away_goals", shots[AWAY])):
        new = matches[name] - np.bincount(shots[MATCH], again & side, len(keeper))
        np.add.at(matches[name], keeper[pieces], new[pieces])


def _chain_again(shots: Columns, keeper: Integers, is_piece: Mask, wanted: Mask) -> None:
    """Follow rebounds across files. Two files may use one number for chains at other times."""
    match, minute = shots[MATCH], shots["minute"]
    chain, first = group([_sides(shots, keeper), shots["chain"]])
    start = first[chain]
    apart = (match != match[start]) & ~(np.abs(minute - minute[start]) <= _MINUTES_OF_A_CHAIN)
    shots["chain"] = shots["chain"] + apart * (match + 1) * (np.ptp(shots["chain"]) + 1)
    stated = keeper[match[np.isnan(shots[REBOUND])]]
    rows = np.flatnonzero(wanted & np.isin(keeper, np.setdiff1d(keeper[is_piece], stated))[match])
    shots["chain"][rows] = rebound_chains(
        _sides(shots, keeper)[rows],
        shots["minute"][rows],
        shots[SERIAL][rows],
        shots[REBOUND][rows] == 1,
    )
