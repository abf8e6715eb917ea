"""The definition of expected points."""

from typing import TypeVar

from xgkit._arguments import Floats

_Probability = TypeVar("_Probability", float, Floats)


def xpts(win: _Probability, draw: _Probability) -> _Probability:
    """Return the mean points of a side that wins and draws with these probabilities."""
    return 3 * win + draw
