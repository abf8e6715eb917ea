import json

import numpy as np
import pytest
from support.attempts import synthetic_shots

import xgkit as xk


def version_1():
    """Return a version 1 file, to which every later release must give the same xG."""

    def rows(count, seed):
        return [
            [((seed + row) * (unit + 3) % 17 - 8) / 50 for unit in range(48)]
            for row in range(count)
        ]

    def entry(seed, name, form, levels, scales=()):
        weights = {"weights": rows(len(levels), seed), "slopes": rows(len(scales), seed + 5)}
        return {"name": name, "form": form, "levels": levels, "scales": list(scales)} | weights

    return {
        "format": "xgkit-xg-model",
        "version": 1,
        "description": "<b>invented</b>",
        "penalty": 0.7,
        "intercepts": [-2.0, -2.1, -2.2, -2.3, -2.4, -2.5, -2.6, -2.7],
        "bias": rows(1, 1)[0],
        "output": rows(1, 2)[0],
        "location": rows(6, 3),
        "inputs": [
            entry(4, "body_part", "category", ["foot", "head"]),
            entry(6, "situation", "category", []),
            entry(7, "last_action", "category", ["pass", "through_ball", None]),
            entry(9, "goalkeeper position", "position", ["known"], [[0, 20, 3, 2]] * 3),
            entry(11, "pressure", "number", ["known", None], [[0, 10, 4, 2]]),
        ],
    }


def load(tmp_path, content):
    path = tmp_path / "model.json"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return xk.XGModel.load(path)


def test_version_1_keeps_its_meaning(tmp_path):
    model = load(tmp_path, version_1())
    shots = {
        "x": [0.95, 0.8, 0.5, 0.9, 0.885],
        "y": [0.45, 0.6, 0.5, 0.05, 0.5],
        "body_part": ["Head", "LeftFoot", None, "RightFoot", None],
        "situation": ["FromCorner", None, None, None, "Penalty"],
        "last_action": ["Pass", "Throughball", None, "Cross", None],
        "goalkeeper_x": [0.99, 0.9, None, 0.98, None],
        "goalkeeper_y": [0.52, 0.55, None, 0.47, None],
        "pressure": [3, 50, None, 0, None],
    }
    np.testing.assert_allclose(
        model.predict(shots), [0.0679755, 0.0421997, 0.0694408, 0.0171965, 0.7], rtol=1e-5
    )
    assert "&lt;b&gt;" in model._repr_html_()


def test_a_fitted_model_comes_back_exactly(tmp_path):
    pytest.importorskip("sklearn")
    shots = synthetic_shots(500).drop(columns="situation").assign(flat=7.0)
    model = xk.XGModel().fit(shots, extra=["pressure", "surface", "flat"])
    model.save(tmp_path / "model.json")
    loaded = xk.XGModel.load(tmp_path / "model.json")
    np.testing.assert_array_equal(loaded.predict(shots), model.predict(shots))
    assert repr(loaded) == repr(model)
    assert [path.name for path in tmp_path.iterdir()] == ["model.json"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not valid JSON"),
        (json.dumps(version_1()).encode()[:900], "not valid JSON"),
        (b"\x80\x04\x95 pickle", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b"[]", "not an xG model"),
        (version_1() | {"version": 2}, "version 2.*upgrade"),
    ],
    ids=range(6),
)
def test_other_files_are_refused(tmp_path, content, message):
    with pytest.raises(xk.InputError, match=message):
        load(tmp_path, content)


def test_damage_to_any_field_is_refused(tmp_path):
    places = [(key,) for key in version_1()] + [("location", 2), ("location", 2, 5), ("inputs", 0)]
    places += [("inputs", 4, key) for key in version_1()["inputs"][4]]
    for *path, key in places:
        for wrong in (..., None, float("nan"), 10**400, [[1], [2, 3]], {"a": 1}, True):
            holder = document = version_1()
            for step in path:
                holder = holder[step]
            if wrong is ...:
                del holder[key]
            else:
                holder[key] = wrong
            with pytest.raises(xk.InputError, match=r"model\.json"):
                load(tmp_path, document)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(xk.InputError, match=r"absent\.json"):
        xk.XGModel.load(tmp_path / "absent.json")
