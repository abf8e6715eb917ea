"""Put together a match whose shots were divided among files: by team, by player or by time."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from xgkit._arguments import Integers, Mask
from xgkit.reading.merging.copies import Copies
from xgkit.tables.chains import rebound_chains
from xgkit.tables.labels import group_rows
from xgkit.tables.matches import Matches
from xgkit.tables.shots import Shots

_MINUTES_OF_A_CHAIN = 1


class Joined(NamedTuple):
    """The result of `join_split_matches`.

    Attributes
    ----------
    shots
        Every shot, with chains and counted scores that take in all of a match's pieces.
    is_piece
        For each match, whether it seemed a copy but really holds more of the match that is kept.
    wanted
        For each shot, whether to keep it.
    """

    shots: Shots
    is_piece: Mask
    wanted: Mask


def join_split_matches(shots: Shots, copies: Copies, same_layout: Mask) -> Joined:
    """Tell the pieces of a match from its copies. A piece has its match's id and layout."""
    match, kept, count = shots.match, copies.kept, len(shots.matches)
    side = 2 * copies.keeper[match] + shots.away
    alike, ids = copies.same_way_round(shots.matches), shots.matches.ids()
    is_piece = np.zeros(count, np.bool_)
    is_piece[alike] = same_layout[alike] & (ids[alike] == ids[copies.keeper[alike]])

    # A copy may have other xG or rounder places, but has the same players at the same minutes.
    rows = np.argsort(~kept[match], kind="stable")
    rows = rows[(kept | is_piece)[match[rows]]]
    identity = [side, shots.minute, shots.player.codes]
    seen, seen_exactly = np.zeros((2, len(match)), np.bool_)
    for marks, keys in ((seen, identity), (seen_exactly, [*identity, shots.xg])):
        shot, first = group_rows(key[rows] for key in keys)
        marks[rows] = match[rows[first[shot]]] != match[rows]
    is_piece &= 2 * np.bincount(match, seen, count) < np.bincount(match, minlength=count)
    added = is_piece[match] & ~seen_exactly
    wanted = kept[match] | added
    if added.any():
        shots = replace(
            shots,
            matches=_with_pieces_goals(shots, copies.keeper, is_piece, added),
            chain=_chains_across_files(shots, side, copies.keeper, is_piece, wanted),
        )
    return Joined(shots, is_piece, wanted)


def _with_pieces_goals(shots: Shots, keeper: Integers, is_piece: Mask, added: Mask) -> Matches:
    """Add the pieces' goals to each score that was counted from shots."""
    pieces = np.flatnonzero(is_piece & shots.score_counted & shots.score_counted[keeper])
    already_counted = ~added & (shots.is_goal == 1)
    twice = np.bincount(shots.side, already_counted, 2 * len(keeper)).reshape(-1, 2)
    goals = shots.matches.goals.copy()
    np.add.at(goals, keeper[pieces], (goals - twice)[pieces])
    home_goals, away_goals = goals.T.copy()
    return replace(shots.matches, home_goals=home_goals, away_goals=away_goals)


def _chains_across_files(
    shots: Shots, side: Integers, keeper: Integers, is_piece: Mask, wanted: Mask
) -> Integers:
    """Follow rebounds across files. Two files may use one number for chains at other times."""
    match, minute = shots.match, shots.minute
    same_number, first = group_rows([side, shots.chain])
    start = first[same_number]
    apart = (match != match[start]) & ~(np.abs(minute - minute[start]) <= _MINUTES_OF_A_CHAIN)
    chain: Integers = shots.chain + apart * (match + 1) * (np.ptp(shots.chain) + 1)
    stated = keeper[match[np.isnan(shots.rebound)]]
    rows = np.flatnonzero(wanted & np.isin(keeper, np.setdiff1d(keeper[is_piece], stated))[match])
    chain[rows] = rebound_chains(
        side[rows], minute[rows], shots.serial[rows], shots.rebound[rows] == 1
    )
    return chain
