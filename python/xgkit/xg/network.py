"""A fitted model's numbers, and the xG that they give."""

from dataclasses import dataclass

from xgkit import _core
from xgkit._arguments import Floats
from xgkit.xg.attempts import Attempts
from xgkit.xg.inputs import Codes, Form, Input, Singles
from xgkit.xg.vocabulary import DETAILS

#: The ways in which the details can be recorded or not. Bit ``i`` is set if detail ``i`` is.
PATTERNS = 2 ** len(DETAILS)


@dataclass(frozen=True, eq=False)
class Network:
    """One hidden layer over the location, the three details and any extra inputs.

    Attributes
    ----------
    inputs
        The details, then the extra inputs.
    weights
        The rows bias and output, one for each feature of the location, one for each measure.
    levels
        For each input, a row for each code. The first is zero.
    intercepts
        The output's intercept for each pattern of recorded details.
    penalty
        The xG of a penalty.
    """

    inputs: tuple[Input, ...]
    weights: Singles
    levels: tuple[Singles, ...]
    intercepts: Floats
    penalty: float

    @property
    def extra(self) -> dict[str, Form]:
        """The form of each input that is not a detail."""
        return {input_.name: input_.form for input_ in self.inputs[len(DETAILS) :]}

    def xg(self, attempts: Attempts) -> Floats:
        """Return the xG of every row. That of an own goal is 0."""
        codes, lookups, numbers = [], [], []
        for input_ in self.inputs:
            values = attempts.column(input_.name)
            lookup, measures = input_.encode(values, attempts.place)
            codes.append(values.kinds.codes)
            lookups.append(lookup)
            numbers += measures
        xg = self.score(attempts.depth, attempts.offset, codes, lookups, numbers)
        xg[attempts.penalty] = self.penalty
        xg[attempts.own_goal] = 0
        return xg

    def score(
        self,
        depth: Floats,
        offset: Floats,
        codes: list[Codes],
        lookups: list[list[int]],
        numbers: list[Singles],
    ) -> Floats:
        """Return the network's output. Input ``i`` of a row is ``lookups[i][codes[i][row]]``."""
        return _core.shot_xg(
            self.weights, self.levels, self.intercepts, depth, offset, codes, lookups, numbers
        )
