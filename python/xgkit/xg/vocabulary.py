"""The words for body parts, situations and last actions, as providers and people spell them."""

import re

#: The columns that describe a shot besides its location. Any of them may be absent.
DETAILS = ("body_part", "situation", "last_action")

# Each kind, with its other spellings in lower case and without spaces.
_SPELLINGS = {
    # Left and right are one kind: they differ too little to be worth a wrong guess at which way
    # a user's y runs.
    "body_part": {
        "foot": "rightfoot leftfoot right left feet kick",
        "head": "header headed",
        "other": "otherbodypart otherbodyparts body chest knee thigh",
    },
    "situation": {
        "open_play": "open regular regularplay individualplay fastbreak counter counterattack "
        "fromcounter kickoff",
        "from_corner": "corner cornerkick",
        "set_piece": "fromfreekick indirectfreekick throwin throwinsetpiece fromthrowin",
        "direct_freekick": "freekick",
        "penalty": "pen penaltykick",
    },
    "last_action": {
        "aerial": "",
        "ball_recovery": "recovery interception tackle blockedpass",
        "ball_touch": "",
        "chipped": "chip highpass",
        "cross": "",
        "dispossessed": "",
        "head_pass": "headedpass",
        "lay_off": "",
        "pass": "groundpass lowpass",
        "rebound": "",
        "standard": "",
        "take_on": "dribble goodskill",
        "through_ball": "",
        # None of these leads to a shot. Some follow it and were filed out of order (shots "after"
        # a corner award or the final whistle hardly ever score), so they would leak its result.
        "none": "card challenge chancemissed claim clearance cornerawarded crossnotclaimed end "
        "error formationchange foul goal keeperpickup keepersweeper offsidegiven offsidepass "
        "offsideprovoked penaltyfaced punch save shieldballopp smother start substitutionoff "
        "substitutionon",
    },
}
_KINDS = {
    column: {
        spelling: kind
        for kind, others in kinds.items()
        for spelling in (kind.replace("_", ""), *others.split())
    }
    for column, kinds in _SPELLINGS.items()
}


def squeeze(text: object) -> str:
    """Return text without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", str(text)).casefold()


def kind_of(column: str, value: object) -> str | None:
    """Return the name under which a model knows a value, or None for a blank."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if value is None or not (text := str(value).strip().casefold()):
        return None
    return _KINDS[column].get(squeeze(text), text) if column in _KINDS else text


def is_standard(column: str, kind: str) -> bool:
    """Return whether a kind is one of xgkit's own, rather than a user's."""
    return kind in _SPELLINGS.get(column, ())
