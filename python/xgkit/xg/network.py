"""A fitted model's neural network, and the xG that it gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from xgkit import _core
from xgkit._arguments import Floats
from xgkit.xg.categories import DETAILS, Codes
from xgkit.xg.encoders import Encoder, Float32s, Form
from xgkit.xg.shot_features import ShotFeatures

#: The combinations of recorded details. In a combination's number, bit ``i`` is for detail ``i``.
DETAIL_COMBINATIONS = 2 ** len(DETAILS)


class NetworkArrays(NamedTuple):
    """The fitted weights as the kernel takes them. A row has a weight for each hidden unit.

    Attributes
    ----------
    weights
        A row of biases, a row of output weights, a row for each feature of the location, and a
        row for each of `EncodedShots.numbers`.
    levels
        For each input, a row for each level. The first, for "not recorded", is zero.
    intercepts
        The output's intercept for each combination of recorded details.
    """

    weights: Float32s
    levels: Sequence[Float32s]
    intercepts: Floats


class EncodedShots(NamedTuple):
    """Shots as the kernel takes them.

    Attributes
    ----------
    depth, offset
        Metres from the goal line, and from the middle of the pitch.
    codes, lookups
        A shot's level of input ``i`` is ``lookups[i][codes[i][shot]]``.
    numbers
        The standardised columns of numbers of all the inputs, in order.
    """

    depth: Floats
    offset: Floats
    codes: Sequence[Codes]
    lookups: Sequence[Sequence[int]]
    numbers: Sequence[Float32s]


@dataclass(frozen=True, eq=False)
class Network:
    """One hidden layer over the location, the three details and any extra inputs.

    Attributes
    ----------
    encoders
        One for each detail, and then one for each extra input.
    arrays
        The weights.
    penalty_xg
        The xG of every penalty.
    """

    encoders: tuple[Encoder, ...]
    arrays: NetworkArrays
    penalty_xg: float

    @property
    def extra(self) -> dict[str, Form]:
        """The form of each input that is not a detail."""
        return {encoder.name: encoder.form for encoder in self.encoders[len(DETAILS) :]}

    def encode(self, shots: ShotFeatures) -> EncodedShots:
        """Return the shots in this network's levels and scales."""
        codes, lookups, numbers = [], [], []
        for encoder in self.encoders:
            feature = shots.features[encoder.name]
            codes.append(feature.categories.codes)
            lookups.append(encoder.lookup(feature.categories, shots.place))
            numbers += encoder.standardise(feature)
        return EncodedShots(shots.depth, shots.offset, codes, lookups, numbers)

    def xg(self, shots: ShotFeatures) -> Floats:
        """Return the xG of every row. An own goal's is 0."""
        xg = _core.shot_xg(self.arrays, self.encode(shots))
        xg[np.flatnonzero(shots.penalty)] = self.penalty_xg
        xg[np.flatnonzero(shots.own_goal)] = 0
        return xg
