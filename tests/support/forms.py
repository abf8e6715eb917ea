"""The same data held in other ways, the same data spoilt, and values that fit nothing."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa

#: No argument can mean anything by these.
WRONG = [object(), 1j, b"x", [object()], {object(): object()}, np.array([[object()] * 2] * 2)]
#: Some arguments may take some of these.
ODD = [
    *(None, pd.NA, pd.NaT, True, 0, -1, 2.5, np.nan, np.inf, -np.inf, 1e300, 5e-324, 10**400),
    *("", "x", "\0", [], {}, (1, 2), [[1], [1, 2]], {"x": 1}, {1}, int, np.array([1, 2])),
    *(np.array(1.0), pd.Series([1, 2]), pd.DataFrame(), pd.DataFrame({"x": [1]})),
]
#: Columns that a user may have added, which a result may keep.
EXTRA = {0: 1, "index": 2}


def same_arrays(array):
    """Yield the name of each other way to hold `array`, and the array held in that way."""
    frozen, shifted = array.copy(), np.frombuffer(b"\0" + array.tobytes(), offset=1)
    frozen.flags.writeable = False
    yield "list", array.tolist()
    yield "strided", np.repeat(array, 2, axis=-1)[..., ::2]
    yield "reversed", array[::-1].copy()[::-1]
    yield "by column", np.asfortranarray(array)
    yield "read-only", frozen
    yield "unaligned", shifted.reshape(array.shape)
    yield "masked", np.ma.array(array)
    whole = ["int8", "uint64", ">i4"] if (array % 1 == 0).all() else []
    for dtype in ("float32", "float16", "longdouble", ">f8", object, *whole):
        yield str(dtype), array.astype(dtype)
    labelled = (pd.Series if array.ndim == 1 else pd.DataFrame)(array, ["a"] * len(array))
    for dtype in (float, "Float64", "category", "double[pyarrow]", *(["Int64"] if whole else [])):
        yield f"pandas {dtype}", labelled.astype(dtype)
    yield "polars", (pl.Series if array.ndim == 1 else pl.DataFrame)(array)
    if array.ndim == 1:
        yield "Arrow", pa.chunked_array([array[:1], array[1:]])


def spoilt_arrays(array):
    for value in (np.nan, np.inf, -np.inf, -1, 0, 1e308, 5e-324):
        spoilt = array.copy()
        spoilt.flat[1] = value
        yield f"one {value}", spoilt
        yield f"all {value}", np.full_like(array, value)
    yield "no rows", array[:0]
    yield "no columns", array[..., :0]
    yield "a row short", array[1:]
    yield "another axis", array[np.newaxis]
    yield "all masked", np.ma.masked_all(array.shape)
    for dtype in (str, complex, bool, "datetime64[D]", "timedelta64[D]"):
        yield str(dtype), array.astype(int).astype(dtype)


def same_frames(frame):
    """Yield a name, the frame in another form, and the row of `frame` that each of its rows is."""
    frame, rows = frame.reset_index(drop=True), np.arange(len(frame))
    floats, numbers = (frame.select_dtypes(kind).columns for kind in (float, "number"))
    exact = [name for name in floats if frame[name].astype("f4").astype(float).equals(frame[name])]
    words = [name for name in frame if pd.api.types.is_string_dtype(frame[name])]
    forms = {
        "float32": frame.astype(dict.fromkeys(exact, "float32")),
        "int32": frame.astype(dict.fromkeys(frame.select_dtypes("int64"), "int32")),
        "all floats": frame.astype(dict.fromkeys(numbers, float)),
        "nullable": frame.convert_dtypes(),
        "backed by Arrow": frame.convert_dtypes(dtype_backend="pyarrow"),
        "objects": frame.astype(object),
        "categorical": frame.astype("category"),
        "unused categories": frame.astype(
            {name: pd.CategoricalDtype([*frame[name].dropna().unique(), "?"]) for name in words}
        ),
        "strided": frame.take(rows.repeat(2))[::2],
        "repeated index": frame.set_axis([7] * len(frame)),
        "text index": frame.set_axis([f"row {row}" for row in rows]),
        "MultiIndex": frame.set_axis(pd.MultiIndex.from_arrays([rows % 2, rows // 2])),
        "index of columns": frame.set_index(list(frame.columns[:6]), drop=False),
        "index named like a column": frame.rename_axis(frame.columns[2]),
        "odd extra columns": pd.concat([frame, pd.DataFrame(EXTRA, rows)], axis=1),
        "polars": pl.from_pandas(frame),
        "Arrow": pa.Table.from_pandas(frame),
    }
    if "date" in frame:
        forms["time-zoned"] = frame.assign(date=frame.date.dt.tz_localize("Pacific/Honolulu"))
    yield from ((name, form, rows) for name, form in forms.items())
    shuffled = np.random.default_rng(0).permutation(rows)
    yield "shuffled", frame.take(shuffled), shuffled


def spoilt_frames(frame, random, share):
    """Yield the frame spoilt as a whole, and in a `share` of the ways to spoil one column."""
    yield "no rows", frame[:0]
    yield "one row", frame[:1]
    yield "twice over", pd.concat([frame, frame])
    yield "columns twice over", pd.concat([frame, frame], axis=1)
    one = np.arange(len(frame)) == len(frame) // 2
    for name, column in frame.items():
        numeric = column.dtype.kind in "if"
        values = (np.nan, np.inf, -np.inf, -1, 1e308, 0.5) if numeric else (None, "")
        changes = {f"one {value!r}": (one, value, float if numeric else None) for value in values}
        changes |= {"one word": (one, "x", object), "all missing": (one | ~one, None, None)}
        changes["all alike"] = (one | ~one, column.iloc[0], None)
        for change, (rows, value, dtype) in changes.items():
            if random.random() < share:
                typed = column.astype(dtype or (float if numeric else object))
                yield f"{name}: {change}", frame.assign(**{name: typed.mask(rows, value)})
        if random.random() < share:
            yield f"no {name}", frame.drop(columns=name)
