"""How results print, in a terminal and in a notebook."""

import html
import re
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

# Control characters, and those that reverse the direction of the text after them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MAX_ROWS = 70


def printable(text: str) -> str:
    """Show control characters as escapes, so that a terminal does not act on them."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


class Displayed:
    """Gives a result a text and an HTML form, both made from its `_summary`."""

    def _summary(self) -> "list[str | pd.DataFrame]":
        raise NotImplementedError

    def __repr__(self) -> str:
        parts = (part if isinstance(part, str) else _text(part) for part in self._summary())
        return "\n".join(printable(line) for part in parts for line in part.split("\n"))

    def _repr_html_(self) -> str:
        parts = (
            f"<p>{html.escape(part)}</p>" if isinstance(part, str) else part.to_html(**_look(part))
            for part in self._summary()
        )
        # The classes stop a notebook from reading the text between two dollar signs as maths.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _text(table: "pd.DataFrame") -> str:
    return str(table.to_string(**_look(table)))


def _look(table: "pd.DataFrame") -> dict[str, Any]:
    return {
        "index": table.index.name is not None or table.index.dtype.kind != "i",
        "float_format": "{:.4f}".format,
        "na_rep": "-",
        "max_rows": _MAX_ROWS,
    }
