"""The geometry of labels. Lengths are in points, and a box is (left, bottom, right, top)."""

import numpy as np
from numpy.typing import NDArray

from xgkit._arguments import Floats, Integers

#: The gap between a point and a label that needs no leader line.
NEAREST = 5.5

_GAPS = np.array([NEAREST, 11, 17, 25, 35, 48, 64])
_ANGLES = np.radians(np.arange(0, 360, 22.5))
_HEADINGS = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (len(_GAPS), 1))
_REACH = np.repeat(_GAPS, len(_ANGLES))
# Near is better than far, and beside is better than above or below.
_COSTS = _REACH + 3 * np.abs(_HEADINGS[:, 1])
_ALONG_LEADER = np.linspace(0.1, 1, 12)[:, np.newaxis]
_PADDING = np.array([-3, -0.5, 3, 0.5])
_MARKER, _ATTEMPTS = 4.0, 6
# How much dearer than its first choice a label's spot may be, and the least cost of having none.
_CONTENT, _HIDDEN = 12.0, 200.0


def place(
    anchors: Floats, sizes: Floats, avoid: Floats, rather_not: Floats, area: Floats
) -> list[Floats | None]:
    """Return a box for each label, or None where there is no room. Earlier ones matter more.

    Each takes its cheapest free spot in turn. Those that fare worst go first in the next attempt.
    """
    spots = [_Spots(*label, avoid, rather_not, area) for label in zip(anchors, sizes, strict=True)]
    urgency = np.zeros(len(spots))
    attempts = []
    for _ in range(_ATTEMPTS):
        boxes, regrets = _place_in_order(spots, np.argsort(-urgency, kind="stable"))
        attempts.append((regrets.sum(), boxes))
        if regrets.max(initial=0) < _CONTENT:
            break
        urgency += regrets
    return min(attempts, key=lambda attempt: attempt[0])[1]


class _Spots:
    """Where one label could go if it were alone, best first."""

    def __init__(
        self, anchor: Floats, size: Floats, avoid: Floats, rather_not: Floats, area: Floats
    ) -> None:
        touch = anchor + _REACH[:, np.newaxis] * _HEADINGS
        centre = touch + np.sign(_HEADINGS.round(6)) * [1, 0] * size / 2
        centre[:, 1] += np.clip(1.5 * _HEADINGS[:, 1], -1, 1) * size[1] / 2
        boxes = np.hstack([centre - size / 2, centre + size / 2])
        others = avoid[np.hypot(*(avoid - anchor).T) > 1]
        inside = (boxes[:, :2] >= 0).all(axis=1) & (boxes[:, 2:] <= area).all(axis=1)
        # A label that has no leader and touches another point could be read as that point's.
        doubtful = (_REACH == NEAREST) & _holds(boxes, others, NEAREST + 1).any(axis=1)
        leaders = anchor + _ALONG_LEADER * (touch - anchor)[:, np.newaxis]
        near = others[np.hypot(*(others - anchor).T) < _GAPS[-1]]
        passing = np.hypot(*np.moveaxis(leaders[:, 1:, np.newaxis] - near, -1, 0))
        through = (_REACH > NEAREST) & (passing < _MARKER).any(axis=(1, 2))
        costs = _COSTS + 12 * doubtful + 40 * through + 9 * _holds(boxes, rather_not, 1).any(axis=1)
        usable = np.flatnonzero(inside & ~_holds(boxes, others, _MARKER).any(axis=1))
        usable = usable[costs[usable].argsort(kind="stable")]
        self.boxes, self.leaders, self.costs = boxes[usable], leaders[usable], costs[usable]


def _place_in_order(spots: list[_Spots], order: Integers) -> tuple[list[Floats | None], Floats]:
    """Return each label's box, and how much worse that is than its first choice."""
    chosen: list[Floats | None] = [None] * len(spots)
    regrets = _HIDDEN * np.linspace(4, 1, len(spots))
    taken, leaders = np.empty((0, 4)), np.empty((0, 2))
    for label in order:
        boxes, lines, costs = spots[label].boxes, spots[label].leaders, spots[label].costs
        left, bottom, right, top = (boxes + _PADDING).T[..., np.newaxis]
        across = (left < taken[:, 2]) & (right > taken[:, 0])
        overlaps = across & (bottom < taken[:, 3]) & (top > taken[:, 1])
        for spot in np.flatnonzero(~overlaps.any(axis=1) & ~_holds(boxes, leaders, 1).any(axis=1)):
            line = lines[spot]
            crosses = (np.abs(line[3:, np.newaxis] - leaders).max(axis=2) < 2).any()
            if not crosses and not _holds(taken, line, 1).any():
                chosen[label], regrets[label] = boxes[spot], costs[spot] - costs[0]
                taken, leaders = np.vstack([taken, boxes[spot]]), np.vstack([leaders, line[3:]])
                break
    return chosen, regrets


def _holds(boxes: Floats, points: Floats, margin: float) -> NDArray[np.bool_]:
    """Return, for each box and point, whether the point is within `margin` of the box."""
    (left, bottom, right, top), (x, y) = boxes.T[..., np.newaxis], points.T
    across = (x > left - margin) & (x < right + margin)
    return np.asarray(across & (y > bottom - margin) & (y < top + margin))


def spread(wanted: Floats, gap: float, top: float) -> Floats:
    """Return heights from 0 to `top` that are `gap` apart, and otherwise nearest to `wanted`."""
    order = wanted.argsort(kind="stable")
    steps = gap * np.arange(len(wanted))
    # Less its steps, the answer only has to rise, so neighbours that fall share their mean.
    runs: list[list[float]] = []
    for height in wanted[order] - steps:
        runs.append([height])
        while len(runs) > 1 and np.mean(runs[-2]) > np.mean(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    levels = np.array([np.mean(run) for run in runs for _ in run])
    heights = np.empty(len(wanted))
    heights[order] = np.maximum(np.minimum(levels, top - steps.max(initial=0)), 0) + steps
    return heights
