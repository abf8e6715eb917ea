"""The kinds of body part, situation and last action that a model tells apart."""

from functools import lru_cache

from xgkit.competitions.leagues import plain
from xgkit.reading.parsing.cells import to_text
from xgkit.reading.tidying.vocabulary import standard_word

#: The columns that describe a shot besides its location. Any of them may be absent.
DETAILS = ("body_part", "situation", "last_action")

# Each kind, and the other words of a shots table that count as it.
_POOLED = {
    # Left and right differ too little to be worth a wrong guess at which way a user's y runs.
    "body_part": {"foot": "RightFoot LeftFoot Feet", "head": "", "other": "OtherBodyPart"},
    "situation": {
        "open_play": "KickOff",
        "from_corner": "",
        "set_piece": "ThrowIn FromThrowIn",
        "direct_freekick": "",
        "penalty": "",
    },
    "last_action": {
        "aerial": "",
        "ball_recovery": "Interception Tackle BlockedPass",
        "ball_touch": "",
        "chipped": "",
        "cross": "",
        "dispossessed": "",
        "head_pass": "",
        "lay_off": "",
        "pass": "",
        "rebound": "",
        "standard": "",
        "take_on": "GoodSkill",
        "through_ball": "",
        # None of these leads to a shot. Some follow it and were filed out of order (shots "after"
        # a corner award or the final whistle hardly ever score), so they would leak its result.
        "none": "Card Challenge ChanceMissed Claim Clearance CornerAwarded CrossNotClaimed End "
        "Error FormationChange Foul Goal KeeperPickup KeeperSweeper OffsideGiven OffsidePass "
        "OffsideProvoked PenaltyFaced Punch Save ShieldBallOpp Smother Start SubstitutionOff "
        "SubstitutionOn",
    },
}
_KINDS = {
    column: {plain(word): kind for kind, words in kinds.items() for word in (kind, *words.split())}
    for column, kinds in _POOLED.items()
}


@lru_cache(maxsize=4096)
def kind_of(column: str, cell: str | None) -> str | None:
    """Return the name under which a model knows a cell, or None for a blank."""
    if cell is None:
        return None
    if column not in _KINDS:
        text = to_text(cell)
        return text and text.casefold()
    word = standard_word(column, cell)
    return word and _KINDS[column].get(plain(word), word.casefold())


def is_standard(column: str, kind: str) -> bool:
    """Return whether a kind is one of xgkit's own, rather than a user's."""
    return kind in _POOLED.get(column, ())
