"""Write and read a model as JSON. Changing what any number means needs a new `VERSION`."""

import json
from typing import Any

import numpy as np

from xgkit import _core
from xgkit._arguments import Floats
from xgkit.errors import InputError
from xgkit.xg.categories import DETAILS
from xgkit.xg.encoders import MAX_LEVELS, NUMBER_COUNTS, Encoder, Float32s, Scaler
from xgkit.xg.network import DETAIL_COMBINATIONS, Network, NetworkArrays
from xgkit.xg.shot_features import GOALKEEPER

FORMAT = "xgkit-xg-model"
VERSION = 1
#: The largest file that is read. The default model takes about 15 kB.
MAX_BYTES = 20_000_000
_MAX_WEIGHT = 1000


def dump(network: Network, description: str) -> bytes:
    """Return a model as JSON, with a line for each field."""
    bias, output, *rows = _decimals(network.arrays.weights)
    slopes = iter(rows[_core.XG_FEATURES :])
    document = {
        "format": FORMAT,
        "version": VERSION,
        "description": description,
        "penalty": network.penalty_xg,
        "intercepts": network.arrays.intercepts.tolist(),
        "bias": bias,
        "output": output,
        "location": rows[: _core.XG_FEATURES],
        "inputs": [
            {
                "name": encoder.name,
                "form": encoder.form,
                "levels": encoder.levels,
                "weights": _decimals(weights[1:]),
                "scales": encoder.scalers,
                "slopes": [next(slopes) for _ in encoder.scalers],
            }
            for encoder, weights in zip(network.encoders, network.arrays.levels, strict=True)
        ],
    }
    fields = (
        f'  "{key}": {json.dumps(value, separators=(",", ":"), allow_nan=False)}'
        for key, value in document.items()
    )
    return ("{\n" + ",\n".join(fields) + "\n}\n").encode()


def _decimals(rows: Float32s) -> list[list[float]]:
    """Return the shortest decimals that read back as the same single-precision numbers."""
    return [[float(np.format_float_positional(value)) for value in row] for row in rows]


def parse(content: bytes, origin: str) -> tuple[Network, str]:
    """Return the network and description in the JSON from the file named `origin`."""
    try:
        document = json.loads(content) if len(content) <= MAX_BYTES else None
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{origin} is not valid JSON ({error}); give a whole file written by XGModel.save"
        ) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f"{origin} is not an xG model; give a file written by XGModel.save")
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise InputError(
            f"{origin} is in version {version} of the model format, and this xgkit reads up to "
            f"version {VERSION}; upgrade xgkit"
        )
    try:
        _require(type(version) is int and version == VERSION, "version")
        _require(isinstance(document["description"], str), "description")
        return _network(document), document["description"]
    except (KeyError, TypeError, ValueError) as error:
        fault = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(f"{origin} is damaged ({fault}); save or fit the model again") from None


def _network(document: dict[str, Any]) -> Network:
    units = _core.XG_UNITS
    rows = [_array(document, "bias", (units,)), _array(document, "output", (units,))]
    rows.append(_array(document, "location", (_core.XG_FEATURES, units)))
    encoders, levels = [], []
    for entry in document["inputs"]:
        encoders.append(encoder := _encoder(entry))
        weights = _array(entry, "weights", (len(encoder.levels), units))
        levels.append(np.vstack([np.zeros(units), weights], dtype=np.float32))
        rows.append(_array(entry, "slopes", (len(encoder.scalers), units)))
    names = [encoder.name for encoder in encoders]
    details = [(encoder.name, encoder.form) for encoder in encoders[: len(DETAILS)]]
    _require(details == [(name, "category") for name in DETAILS], "inputs")
    _require(len(set(names)) == len(names), "inputs")
    penalty = float(_array(document, "penalty", ()))
    _require(0 < penalty < 1, "penalty")
    intercepts = _array(document, "intercepts", (DETAIL_COMBINATIONS,))
    arrays = NetworkArrays(np.vstack(rows).astype(np.float32), tuple(levels), intercepts)
    return Network(tuple(encoders), arrays, penalty)


def _encoder(entry: dict[str, Any]) -> Encoder:
    name, form, levels = entry["name"], entry["form"], entry["levels"]
    _require(isinstance(name, str), "name")
    _require(form in NUMBER_COUNTS and (form != "position" or name == GOALKEEPER), "form")
    _require(isinstance(levels, list) and len(set(levels)) == len(levels), "levels")
    _require(len(levels) <= MAX_LEVELS + 1, "levels")
    _require(all(isinstance(level, str | None) for level in levels), "levels")
    rows = _array(entry, "scales", (NUMBER_COUNTS[form], len(Scaler._fields)), limit=1e150)
    scalers = tuple(Scaler(*row) for row in rows.tolist())
    for low, high, mean, spread in scalers:
        _require(low <= high and max(high - mean, mean - low) < _MAX_WEIGHT * spread, "scales")
    return Encoder(name, form, tuple(levels), scalers)


def _array(
    fields: dict[str, Any], key: str, shape: tuple[int, ...], limit: float = _MAX_WEIGHT
) -> Floats:
    """Return a field that must be numbers of this `shape`, none further from 0 than `limit`."""
    cells = np.array(fields[key], object)
    _require(cells.shape == shape or (fields[key] == [] and 0 in shape), key)
    _require(all(type(cell) in (int, float) and abs(cell) <= limit for cell in cells.flat), key)
    return cells.astype(np.float64).reshape(shape)


def _require(valid: bool, key: str) -> None:
    if not valid:
        raise ValueError(f"{key!r} is not as XGModel.save writes it")
