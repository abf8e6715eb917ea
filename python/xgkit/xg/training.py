"""Fit the network with scikit-learn."""

import math
import warnings
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from xgkit import _core
from xgkit._arguments import Floats, Integers, Mask
from xgkit.errors import InputError, import_extra
from xgkit.xg.categories import DETAILS, Codes
from xgkit.xg.encoders import Encoder, Float32s, Form
from xgkit.xg.network import DETAIL_COMBINATIONS, EncodedShots, Network, NetworkArrays
from xgkit.xg.shot_features import ShotFeatures

_FEWEST_SHOTS = 50
_FEWEST_GOALS = 5
# The prior for a penalty's xG: the usual rate, and the number of penalties that it counts as.
_PRIOR_PENALTY_XG, _PRIOR_PENALTIES = 0.76, 50
# The kernel multiplies the odds of a shot from out of range by a factor below 1. Shots with a
# factor below this are left out of training, where they would distort the edge of the range.
_LOWEST_RANGE_FACTOR = 0.85
_BATCH_SIZE = 1024
# Training runs in stages, each with a lower learning rate than the last.
_BATCHES_PER_STAGE = 100


@dataclass(frozen=True, eq=False)
class TrainingSet:
    """The encoded shots that the network learns from, sorted so that row order changes nothing.

    Attributes
    ----------
    encoders, levels, numbers
        For each input: its encoder, each shot's level, and its standardised columns of numbers.
    """

    encoders: tuple[Encoder, ...]
    depth: Floats
    offset: Floats
    levels: list[Codes]
    numbers: list[list[Float32s]]
    goals: Mask

    @classmethod
    def of(cls, shots: ShotFeatures, extra: dict[str, Form], goals: Mask) -> Self:
        """Encode the shots that are neither penalties nor own goals."""
        used = ~(shots.penalty | shots.own_goal)
        depth, offset, goals = shots.depth[used], shots.offset[used], goals[used]
        if len(goals) < _FEWEST_SHOTS or min(goals.sum(), (~goals).sum()) < _FEWEST_GOALS:
            raise InputError(
                f"penalties aside there are {len(goals):,} shots and {goals.sum():,} goals, but a "
                f"fit needs {_FEWEST_SHOTS} shots, {_FEWEST_GOALS} goals and {_FEWEST_GOALS} "
                "misses; use XGModel.default() until there are more"
            )
        encoders, levels, numbers = [], [], []
        forms: dict[str, Form] = dict.fromkeys(DETAILS, "category")
        for name, form in (forms | extra).items():
            feature = shots.features[name].take(used)
            encoder = Encoder.fit(name, form, feature)
            lookup = np.array(encoder.lookup(feature.categories, shots.place), np.uint16)
            encoders.append(encoder)
            levels.append(lookup[feature.categories.codes])
            numbers.append(encoder.standardise(feature))
        all_numbers = [column for columns in numbers for column in columns]
        order = np.lexsort([goals, *levels, *all_numbers, offset, depth])
        return cls(
            tuple(encoders),
            depth[order],
            offset[order],
            [column[order] for column in levels],
            [[column[order] for column in columns] for columns in numbers],
            goals[order],
        )

    def design_matrix(self, rows: Integers, shown: Mask) -> Float32s:
        """Return the location features, numbers and one-hot levels of `rows`.

        `shown` has a column for each input. Where it is false, that input's entries are zero.
        """
        blocks: list[NDArray[Any]] = [
            _core.location_features(self.depth[rows], self.offset[rows])[:, :-1]
        ]
        for index, columns in enumerate(self.numbers):
            blocks += [(column[rows] * shown[:, index])[:, None] for column in columns]
        for index, (encoder, levels) in enumerate(zip(self.encoders, self.levels, strict=True)):
            visible = levels[rows] * shown[:, index]
            blocks.append(visible[:, None] == np.arange(1, len(encoder.levels) + 1))
        return np.hstack(blocks, dtype=np.float32)


def train(training: TrainingSet, penalties_scored: Mask) -> Network:
    """Fit the network, and the xG of a penalty from whether each penalty was scored."""
    classifier = fit_classifier(training)
    hidden, output = (np.round(layer, 5) for layer in classifier.coefs_)
    # The rows of `hidden` follow the design matrix, which ends with each input's levels.
    level_counts = [len(encoder.levels) for encoder in training.encoders]
    slopes, *levels = np.split(hidden, len(hidden) - np.cumsum(level_counts[::-1])[::-1])
    not_recorded = np.zeros((1, _core.XG_UNITS), np.float32)
    arrays = NetworkArrays(
        weights=np.vstack([np.round(classifier.intercepts_[0], 5), output.T, slopes]),
        levels=tuple(np.vstack([not_recorded, rows]) for rows in levels),
        intercepts=np.full(DETAIL_COMBINATIONS, float(classifier.intercepts_[1][0])),
    )
    intercepts = [_intercept(arrays, training, each) for each in range(DETAIL_COMBINATIONS)]
    scored = penalties_scored.sum() + _PRIOR_PENALTY_XG * _PRIOR_PENALTIES
    return Network(
        training.encoders,
        arrays._replace(intercepts=np.round(intercepts, 5)),
        penalty_xg=round(float(scored / (len(penalties_scored) + _PRIOR_PENALTIES)), 5),
    )


def fit_classifier(training: TrainingSet) -> Any:
    """Return scikit-learn's network, trained with input dropout so that any input may be blank.

    The settings were chosen by fitting on the Big 5's 2014/15 to 2017/18, and on samples of them
    down to 300 shots, and scoring on 2018/19 and 2019/20.
    """
    neural_network = import_extra("sklearn.neural_network", "train")
    range_factor = _core.location_features(training.depth, training.offset)[:, -1]
    in_range = np.flatnonzero(range_factor >= min(_LOWEST_RANGE_FACTOR, np.median(range_factor)))
    count = len(in_range)
    # The precision of a Gaussian prior on the weights. With few shots it keeps the model nearly
    # linear. scikit-learn applies its penalty to each batch, so that gets a batch's share of it.
    precision = np.clip(7 * (2000 / count) ** 0.35, 1, 7)
    classifier = neural_network.MLPClassifier(
        (_core.XG_UNITS,),
        alpha=precision * _BATCH_SIZE / count,
        batch_size=_BATCH_SIZE,
        beta_2=0.99,
        epsilon=1e-4,  # with less, the prior switches most units off before they have learned
        max_iter=1,
        shuffle=False,
        warm_start=True,
        random_state=0,
    )
    random = np.random.RandomState(0)  # its stream is the same in every version of NumPy
    stage_size = _BATCH_SIZE * _BATCHES_PER_STAGE
    dropout = np.array([0.5 if each.name in DETAILS else 0.3 for each in training.encoders])
    queue = np.empty(0, np.int64)
    for learning_rate in np.linspace(0.01, 0.0002, int(np.clip(count / 2000, 6, 150))):
        epoch_count = math.ceil((stage_size - len(queue)) / count)
        epochs = [random.permutation(in_range) for _ in range(epoch_count)]
        rows, queue = np.split(np.concatenate([queue, *epochs]), [stage_size])
        shown = random.rand(stage_size, len(dropout)) >= dropout
        shown |= random.rand(stage_size, 1) < 0.5  # half of the shots keep all their inputs
        classifier.set_params(learning_rate_init=learning_rate)
        _fit_stage(classifier, training.design_matrix(rows, shown), training.goals[rows])
    return classifier


def _fit_stage(classifier: Any, matrix: Float32s, goals: Mask) -> None:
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


def _intercept(arrays: NetworkArrays, training: TrainingSet, combination: int) -> float:
    """Return the intercept at which xG adds up to goals, given only a `combination` of details."""
    lookups = [list(range(len(rows))) for rows in arrays.levels]
    for index in range(len(DETAILS)):
        if not combination >> index & 1:
            lookups[index] = [0] * len(lookups[index])
    numbers = [column for columns in training.numbers for column in columns]
    shots = EncodedShots(training.depth, training.offset, training.levels, lookups, numbers)
    xg = _core.shot_xg(arrays, shots)
    odds, shift = xg / (1 - xg), 0.0
    for _ in range(20):  # Newton's method, which starts close to the answer
        xg = 1 - 1 / (1 + odds * np.exp(shift))
        shift += np.clip((training.goals.sum() - xg.sum()) / (xg @ (1 - xg)), -1, 1)
    return float(arrays.intercepts[combination] + shift)
