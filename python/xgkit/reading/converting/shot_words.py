"""The words for a shot's body part, situation, last action, result and side."""

from typing import Any

from xgkit._text import plain
from xgkit.reading.parsing.cells import to_text, to_word

_SPELLINGS = {
    "body_part": {
        "RightFoot": "right rightfooted rf r",
        "LeftFoot": "left leftfooted lf l",
        "Head": "header headed",
        "OtherBodyPart": "other otherbodyparts chest",
    },
    "situation": {
        "OpenPlay": "regularplay open fastbreak counter counterattack fromcounter individualplay",
        "FromCorner": "corner cornerkick",
        "SetPiece": "setplay indirectfreekick fromfreekick throwinsetpiece",
        "DirectFreekick": "freekick",
        "Penalty": "pen pk penaltykick",
    },
    "last_action": {
        "Pass": "groundpass",
        "Cross": "",
        "None": "unassisted",
        "Aerial": "aerialduel",
        "Standard": "",
        "TakeOn": "dribble",
        "Chipped": "chip chippedpass",
        "Rebound": "",
        "HeadPass": "headedpass",
        "BallRecovery": "recovery",
        "Throughball": "throughpass",
        "BallTouch": "",
        "LayOff": "",
    },
}
_WORDS = {
    name: {key: word for word, others in words.items() for key in (plain(word), *others.split())}
    for name, words in _SPELLINGS.items()
}

GOAL, MISS, OWN_GOAL = 1.0, 0.0, 2.0
_RESULTS = {
    **dict.fromkeys(("goal", "scored", "penaltygoal", "true", "yes", "y", "x", "1"), GOAL),
    **dict.fromkeys(("owngoal", "og"), OWN_GOAL),
    **dict.fromkeys(
        """
        false no n 0 nogoal miss missed missedshot missedshots saved save savedshot attemptsaved
        savedtopost savedofftarget blocked block blockedshot post shotonpost woodwork hitpost bar
        crossbar offt offtarget ontarget wide over wayward
        """.split(),  # noqa: SIM905
        MISS,
    ),
}
_SIDES = {"home": 1.0, "h": 1.0, "away": 0.0, "a": 0.0}


def standard_word(column: str, cell: Any) -> str | None:
    """Return Understat's word for a cell of one of `WORDED_DETAILS`, or else the cell's text."""
    text = to_text(cell)
    return text and _WORDS[column].get(plain(text), text)


def is_result(cell: Any) -> bool:
    """Return whether a cell is a known word for a shot's result."""
    return to_word(cell) in _RESULTS


def is_own_goal(cell: Any) -> bool:
    """Return whether a cell is a known word for an own goal."""
    return _RESULTS.get(to_word(cell) or "") == OWN_GOAL


def to_result(cell: Any) -> float | None:
    """Return GOAL, MISS or OWN_GOAL."""
    return _looked_up(cell, _RESULTS)


def is_side(cell: Any) -> bool:
    """Return whether a cell says home or away."""
    return to_word(cell) in _SIDES


def to_side(cell: Any) -> float | None:
    """Return 1 for home and 0 for away."""
    return _looked_up(cell, _SIDES)


def _looked_up(cell: Any, words: dict[str, float]) -> float | None:
    word = to_word(cell)
    if word is not None and word not in words:
        raise ValueError(word)
    return None if word is None else words[word]
