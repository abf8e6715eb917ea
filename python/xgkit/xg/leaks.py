"""Refuse extra columns that were only known after the ball was struck."""

import re

import numpy as np

from xgkit.competitions.leagues import plain
from xgkit.errors import InputError
from xgkit.xg.training import Examples
from xgkit.xg.vocabulary import DETAILS

_OUTCOMES = re.compile(
    r"(shot)?(is|was)?(goal|owngoal|scored|saved|blocked|missed|deflected|assist(ed)?|chain)$"
    r"|(home|away)goals$|.*(result|outcome|ontarget|offtarget|xgot|psxg|postshot|endlocation)"
    r"|(shot)?(end|blocked|ongoal|goalcrossed|goalmouth)[xyz]$|playerassisted$|assistplayer"
)
_REMEDY = "an xG model may use only what was known as the ball was struck, so leave it out of extra"
_FEWEST_IN_GROUP = 15
# Two shots in three are off target or blocked. No honest column marks that many as hopeless.
_MOST_HOPELESS = 0.55


def refuse_outcome_name(name: str) -> None:
    """Refuse a column that is named like a shot's outcome."""
    if _OUTCOMES.match(plain(name)):
        raise InputError(f"{name} tells how the shot or match ended; {_REMEDY}")


def refuse_outcome_values(examples: Examples) -> None:
    """Refuse a column, whatever its name, that rules a goal out for most shots."""
    columns = zip(examples.inputs, examples.codes, examples.numbers, strict=True)
    for input_, codes, measures in list(columns)[len(DETAILS) :]:
        groups = codes.astype(np.int64)
        if measures:
            edges = np.quantile(measures[0], np.linspace(0.1, 0.9, 9))
            # A value that many shots share gets a group to itself.
            rank = edges.searchsorted(measures[0], "left") + edges.searchsorted(
                measures[0], "right"
            )
            groups = groups * (2 * len(edges) + 1) + rank
        shots, goals = np.bincount(groups), np.bincount(groups, examples.goals)
        hopeless = shots[(goals == 0) & (shots >= _FEWEST_IN_GROUP)].sum()
        # With few goals, groups are goalless by chance.
        surprising = hopeless * examples.goals.mean() >= 12
        if surprising and hopeless >= _MOST_HOPELESS * len(groups):
            raise InputError(
                f"{input_.name} picks out {hopeless:,} of {len(groups):,} shots with no goal among "
                f"them, so it tells how shots ended; {_REMEDY}"
            )
