"""Columns of words as small codes, by the quickest route for each way of storing them."""

from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd

from xgkit import _core
from xgkit.reading.parsing.cells import Cells, Labels, labels_of


def words_of(cells: Cells) -> Labels:
    """Return a column's values and codes. A missing cell has the code -1 or the value NaN."""
    if isinstance(cells, pd.Categorical):
        return Labels(cells.codes, cells.categories.tolist())
    if isinstance(cells, pd.arrays.ArrowExtensionArray):
        return _arrow_words(cells.__arrow_array__()) or labels_of(cells)
    if isinstance(cells, np.ndarray | pd.arrays.NumpyExtensionArray) and cells.dtype.kind == "O":
        # Equal words are nearly always one object, and addresses are quick to compare.
        objects = np.asarray(cells)
        if found := _core.distinct_objects(objects):
            values = objects[found[1]]
            return Labels(found[0], np.where(pd.isna(values), np.nan, values).tolist())
    return labels_of(cells)


def native_cells(column: "nw.Series[Any]") -> Cells:
    """Return a polars or Arrow column without making a Python string for each row."""
    if column.dtype in (nw.String, nw.Categorical, nw.Enum):
        native = column.to_native()
        if column.implementation.is_polars():
            if found := _core.distinct_hashes(native.hash().to_numpy()):
                values = native.gather(found[1]).to_list()
                return Labels(found[0], [np.nan if value is None else value for value in values])
        elif column.implementation.is_pyarrow() and (words := _arrow_words(native)):
            return words
        column = column.cast(nw.String)
    return np.asarray(column.to_numpy())


def _arrow_words(column: Any) -> Labels | None:
    if str(column.type) not in ("string", "large_string") or not len(column):
        return None
    if column.null_count:
        column = column.fill_null("")
    array = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    if str(array.type) == "string":
        array = array.cast("large_string")
    _, ends, text = array.buffers()
    ends = np.frombuffer(ends, np.int64, len(array) + 1, 8 * array.offset)
    found = _core.distinct_words(np.frombuffer(text or b"", np.uint8), ends)
    return Labels(found[0], [array[row].as_py() for row in found[1]]) if found else None
