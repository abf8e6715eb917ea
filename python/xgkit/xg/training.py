"""Fit the network with scikit-learn."""

import warnings
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from xgkit import _core
from xgkit._arguments import Floats
from xgkit.errors import InputError, import_extra
from xgkit.xg.attempts import Attempts
from xgkit.xg.inputs import Codes, Form, Input, Singles
from xgkit.xg.network import PATTERNS, Network
from xgkit.xg.vocabulary import DETAILS

_FEWEST_SHOTS = 50
_FEWEST_GOALS = 5
# A few penalties say little, so the usual rate counts for as much as this many.
_USUAL_PENALTY, _PENALTY_WEIGHT = 0.76, 50
# Shots from well out of range are valued by rule, and would only distort the edge of the range.
_LEAST_REACH = 0.85
_BATCH = 1024
_STEPS_PER_STAGE = 100


@dataclass(frozen=True, eq=False)
class Examples:
    """The encoded shots that the network learns from, in an order that their values decide."""

    inputs: tuple[Input, ...]
    depth: Floats
    offset: Floats
    codes: list[Codes]
    #: For each input, a column for each of its measures.
    numbers: list[list[Singles]]
    goals: NDArray[np.bool_]

    @classmethod
    def of(cls, attempts: Attempts, extra: dict[str, Form], goals: NDArray[np.bool_]) -> Self:
        """Encode the shots that are neither penalties nor own goals."""
        chosen = ~(attempts.penalty | attempts.own_goal)
        depth, offset, goals = attempts.depth[chosen], attempts.offset[chosen], goals[chosen]
        if len(goals) < _FEWEST_SHOTS or min(goals.sum(), (~goals).sum()) < _FEWEST_GOALS:
            raise InputError(
                f"penalties aside there are {len(goals):,} shots and {goals.sum():,} goals, but a "
                f"fit needs {_FEWEST_SHOTS} shots, {_FEWEST_GOALS} goals and {_FEWEST_GOALS} "
                "misses; use XGModel.default() until there are more"
            )
        inputs, codes, numbers = [], [], []
        forms: dict[str, Form] = dict.fromkeys(DETAILS, "category")
        for name, form in (forms | extra).items():
            values = attempts.column(name).rows(chosen)
            inputs.append(Input.learn(name, form, values))
            lookup, measures = inputs[-1].encode(values, attempts.place)
            codes.append(np.array(lookup, np.uint16)[values.kinds.codes])
            numbers.append(measures)
        order = np.lexsort([goals, *codes, *(m for each in numbers for m in each), offset, depth])
        return cls(
            tuple(inputs),
            depth[order],
            offset[order],
            [column[order] for column in codes],
            [[measure[order] for measure in measures] for measures in numbers],
            goals[order],
        )

    def matrix(self, rows: NDArray[np.int64], shown: NDArray[np.bool_]) -> Singles:
        """Return the features, measures and one-hot levels of `rows`, hiding inputs not `shown`."""
        parts: list[NDArray[Any]] = [
            _core.location_features(self.depth[rows], self.offset[rows])[:, :-1]
        ]
        for index, measures in enumerate(self.numbers):
            parts += [(measure[rows] * shown[:, index])[:, None] for measure in measures]
        for index, (input_, codes) in enumerate(zip(self.inputs, self.codes, strict=True)):
            visible = codes[rows] * shown[:, index]
            parts.append(visible[:, None] == np.arange(1, len(input_.levels) + 1))
        return np.hstack(parts, dtype=np.float32)


def train(examples: Examples, penalties: NDArray[np.bool_]) -> Network:
    """Return the network that fits `examples`, with the xG that the `penalties` scored suggest."""
    classifier = fit_classifier(examples)
    hidden, output = (np.round(layer, 5) for layer in classifier.coefs_)
    counts = [len(input_.levels) for input_ in examples.inputs]
    slopes, *levels = np.split(hidden, len(hidden) - np.cumsum(counts[::-1])[::-1])
    unrecorded = np.zeros((1, _core.XG_UNITS), np.float32)
    scored = penalties.sum() + _USUAL_PENALTY * _PENALTY_WEIGHT
    network = Network(
        examples.inputs,
        np.vstack([np.round(classifier.intercepts_[0], 5), output.T, slopes]),
        tuple(np.vstack([unrecorded, rows]) for rows in levels),
        np.full(PATTERNS, float(classifier.intercepts_[1][0])),
        round(float(scored / (len(penalties) + _PENALTY_WEIGHT)), 5),
    )
    intercepts = [_intercept(network, examples, pattern) for pattern in range(PATTERNS)]
    return replace(network, intercepts=np.round(intercepts, 5))


def fit_classifier(examples: Examples) -> Any:
    """Return scikit-learn's network, trained with inputs hidden at random so that none is needed.

    The settings were chosen by fitting on the Big 5's 2014/15 to 2017/18, and on samples of them
    down to 300 shots, and scoring on 2018/19 and 2019/20.
    """
    neural_network = import_extra("sklearn.neural_network", "train")
    reach = _core.location_features(examples.depth, examples.offset)[:, -1]
    in_range = np.flatnonzero(reach >= min(_LEAST_REACH, np.median(reach)))
    count = len(in_range)
    # A prior on the weights, against the whole likelihood: few shots give a nearly linear model.
    precision = np.clip(7 * (2000 / count) ** 0.35, 1, 7)
    classifier = neural_network.MLPClassifier(
        (_core.XG_UNITS,),
        alpha=precision * _BATCH / count,
        batch_size=_BATCH,
        beta_2=0.99,
        epsilon=1e-4,  # with less, the prior switches most units off before they have learned
        max_iter=1,
        shuffle=False,
        warm_start=True,
        random_state=0,
    )
    random = np.random.RandomState(0)  # its stream is the same in every version of NumPy
    size = _BATCH * _STEPS_PER_STAGE
    hide = np.array([0.5 if input_.name in DETAILS else 0.3 for input_ in examples.inputs])
    queue = np.empty(0, np.int64)
    for rate in np.linspace(0.01, 0.0002, int(np.clip(count / 2000, 6, 150))):
        passes = [random.permutation(in_range) for _ in range(-((len(queue) - size) // count))]
        rows, queue = np.split(np.concatenate([queue, *passes]), [size])
        shown = (random.rand(size, len(hide)) >= hide) | (random.rand(size, 1) < 0.5)
        classifier.set_params(learning_rate_init=rate)
        _fit_stage(classifier, examples.matrix(rows, shown), examples.goals[rows])
    return classifier


def _fit_stage(classifier: Any, matrix: Singles, goals: NDArray[np.bool_]) -> None:
    # Batches this small are slower on several threads, and could round differently.
    with import_extra("threadpoolctl", "train").threadpool_limits(1), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Stochastic Optimizer")
        # scikit-learn turns Ctrl-C into a warning, and returns a half-trained network.
        warnings.filterwarnings("error", "Training interrupted")
        try:
            classifier.fit(matrix, goals)
        except UserWarning as warning:
            if isinstance(warning.__context__, KeyboardInterrupt):
                raise warning.__context__ from None
            raise


def _intercept(network: Network, examples: Examples, pattern: int) -> float:
    """Return the intercept at which xG adds up to goals, given only the details in `pattern`."""
    lookups = [list(range(len(rows))) for rows in network.levels]
    for index in range(len(DETAILS)):
        if not pattern >> index & 1:
            lookups[index] = [0] * len(lookups[index])
    numbers = [measure for measures in examples.numbers for measure in measures]
    xg = network.score(examples.depth, examples.offset, examples.codes, lookups, numbers)
    odds, shift = xg / (1 - xg), 0.0
    for _ in range(20):  # Newton's method, from close by
        xg = 1 - 1 / (1 + odds * np.exp(shift))
        shift += np.clip((examples.goals.sum() - xg.sum()) / (xg @ (1 - xg)), -1, 1)
    return float(network.intercepts[pattern] + shift)
