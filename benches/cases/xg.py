"""The xG model."""

import numpy as np
import polars as pl
from sklearn.neural_network import MLPClassifier
from spec import BIG_5, SEASON, XGKIT, Entry, Target, feature

import xgkit as xk
from xgkit import _core
from xgkit.xg.coordinates import Pitch
from xgkit.xg.shot_features import ShotFeatures
from xgkit.xg.shot_rows import ShotRows
from xgkit.xg.training import TrainingSet


def _design_matrix(network, shots):
    """Return the network's inputs as a matrix, and the rows whose xG is its unadjusted output."""
    features = ShotFeatures.of(ShotRows.read(shots), {}, Pitch.of("understat"), strict=False)
    depth, offset, codes, lookups, _ = network.encode(features)
    levels = [np.array(lookup)[column] for column, lookup in zip(codes, lookups, strict=True)]
    encoded = TrainingSet(network.encoders, depth, offset, levels, numbers=[], goals=None)
    matrix = encoded.design_matrix(np.arange(len(shots)), np.ones((len(shots), len(levels)), bool))
    in_range = _core.location_features(depth, offset)[:, -1] == 1
    return matrix, np.all(levels, axis=0) & in_range & ~features.penalty


def _classifier(arrays, matrix):
    """Return scikit-learn's own form of the network."""
    classifier = MLPClassifier(arrays.weights.shape[1:])
    classifier.partial_fit(matrix[:1], [0], classes=[0, 1])
    bias, output, *slopes = arrays.weights
    levels = [rows[1:] for rows in arrays.levels]
    classifier.coefs_ = [np.vstack([*slopes, *levels]), output[:, None].copy()]
    classifier.intercepts_ = [bias, arrays.intercepts[-1:].astype(np.float32)]
    return classifier


@feature(
    "xG of shots",
    tolerance=1e-4,
    simd=True,
    targets=[Target("`XGModel.predict` of 360,000 shots", BIG_5, "scikit-learn", 1)],
)
def predict(data, size):
    """`XGModel.predict` from a frame.

    The same network in NumPy and scikit-learn starts from a ready matrix of float32 features.
    """
    shots, model = data.shots(size), xk.XGModel.default()
    in_polars = pl.from_pandas(shots)
    matrix, comparable = _design_matrix(model._network, shots)
    classifier = _classifier(model._network.arrays, matrix)
    (hidden, output), (bias, intercept) = classifier.coefs_, classifier.intercepts_

    def with_numpy():
        units = matrix @ hidden
        units += bias
        return 1 / (1 + np.exp(-(np.maximum(units, 0, out=units) @ output[:, 0] + intercept)))

    entries = {
        "NumPy": with_numpy,
        "scikit-learn": lambda: classifier.predict_proba(matrix)[:, 1],
        XGKIT: lambda: model.predict(shots),
        f"{XGKIT}, from polars": lambda: model.predict(in_polars),
    }
    return {name: Entry(run, lambda xg: xg[comparable]) for name, run in entries.items()}


@feature(
    "Fitting an xG model",
    sizes=[SEASON],
    headline=SEASON,
    tolerance=1e-4,
    kernel=False,
    threads=False,
)
def fit(data, size):
    """`XGModel.fit`, which trains with scikit-learn."""
    shots = data.shots(size)
    return {XGKIT: Entry(lambda: xk.XGModel().fit(shots), lambda model: model.predict(shots))}
