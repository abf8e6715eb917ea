"""The xG model."""

import numpy as np
import polars as pl
from sklearn.neural_network import MLPClassifier
from spec import BIG_5, SEASON, XGKIT, Entry, Target, feature

import xgkit as xk
from xgkit import _core
from xgkit.xg.attempts import Attempts
from xgkit.xg.columns import Columns
from xgkit.xg.pitch import Pitch
from xgkit.xg.training import Examples


def _features(network, shots):
    """Return the network's inputs as a matrix, and the rows whose xG is its plain output."""
    attempts = Attempts.read(Columns(shots), {}, Pitch.of("understat"), strict=False)
    codes = []
    for detail in network.inputs:
        values = attempts.column(detail.name)
        codes.append(np.array(detail.encode(values, attempts.place)[0])[values.kinds.codes])
    examples = Examples(network.inputs, attempts.depth, attempts.offset, codes, [], None)
    matrix = examples.matrix(np.arange(len(shots)), np.ones((len(shots), len(codes)), bool))
    in_range = _core.location_features(attempts.depth, attempts.offset)[:, -1] == 1
    return matrix, np.all(codes, axis=0) & in_range & ~attempts.penalty


def _classifier(network, matrix):
    """Return scikit-learn's own form of the network."""
    classifier = MLPClassifier(network.weights.shape[1:])
    classifier.partial_fit(matrix[:1], [0], classes=[0, 1])
    bias, output, *slopes = network.weights
    levels = [rows[1:] for rows in network.levels]
    classifier.coefs_ = [np.vstack([*slopes, *levels]), output[:, None].copy()]
    classifier.intercepts_ = [bias, network.intercepts[-1:].astype(np.float32)]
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
    matrix, plain = _features(model._network, shots)
    classifier = _classifier(model._network, matrix)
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
    return {name: Entry(run, lambda xg: xg[plain]) for name, run in entries.items()}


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
