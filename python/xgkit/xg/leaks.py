"""Refuse extra columns that leak a shot's outcome: those known only after the ball was struck."""

import re

import numpy as np

from xgkit._text import plain
from xgkit.errors import InputError
from xgkit.xg.categories import DETAILS
from xgkit.xg.training import TrainingSet

_OUTCOME_NAMES = re.compile(
    r"(shot)?(is|was)?(goal|owngoal|scored|saved|blocked|missed|deflected|assist(ed)?|chain)$"
    r"|(home|away)goals$|.*(result|outcome|ontarget|offtarget|xgot|psxg|postshot|endlocation)"
    r"|(shot)?(end|blocked|ongoal|goalcrossed|goalmouth)[xyz]$|playerassisted$|assistplayer"
)
_REMEDY = "an xG model may use only what was known as the ball was struck, so leave it out of extra"
_FEWEST_IN_GROUP = 15
# Two shots in three are off target or blocked. A column that is known beforehand cannot put even
# this share of the shots into groups that have no goal.
_MAX_GOALLESS_SHARE = 0.55
# Groups that would be expected to have fewer goals than this may have none by chance.
_FEWEST_EXPECTED_GOALS = 12


def refuse_outcome_name(name: str) -> None:
    """Refuse a column that is named like a shot's outcome."""
    if _OUTCOME_NAMES.match(plain(name)):
        raise InputError(f"{name} tells how the shot or match ended; {_REMEDY}")


def refuse_outcome_values(training: TrainingSet) -> None:
    """Refuse an extra column, whatever its name, that rules out a goal for most shots."""
    inputs = zip(training.encoders, training.levels, training.numbers, strict=True)
    for encoder, levels, numbers in list(inputs)[len(DETAILS) :]:
        groups = levels.astype(np.int64)
        if numbers:
            values = numbers[0]
            deciles = np.quantile(values, np.linspace(0.1, 0.9, 9))
            # Searching from both sides gives a value that many shots share a group to itself.
            rank = deciles.searchsorted(values, "left") + deciles.searchsorted(values, "right")
            groups = groups * (2 * len(deciles) + 1) + rank
        shots, goals = np.bincount(groups), np.bincount(groups, training.goals)
        goalless = shots[(goals == 0) & (shots >= _FEWEST_IN_GROUP)].sum()
        beyond_chance = goalless * training.goals.mean() >= _FEWEST_EXPECTED_GOALS
        if beyond_chance and goalless >= _MAX_GOALLESS_SHARE * len(groups):
            raise InputError(
                f"{encoder.name} picks out {goalless:,} of {len(groups):,} shots with no goal "
                f"among them, so it tells how shots ended; {_REMEDY}"
            )
