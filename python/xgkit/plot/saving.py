"""Write a chart to a file."""

import io
import os
import reprlib
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from xgkit._arguments import as_path
from xgkit._files import write_atomically
from xgkit.errors import InputError
from xgkit.plot.lettering import HOUSE_FONTS, has_own_font

_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg", "webp")


def save(ax_or_figure: Axes | Figure, path: str | os.PathLike[str], **options: Any) -> Path:
    """Write a chart's figure to a file, whole or not at all.

    Parameters
    ----------
    ax_or_figure
        What a chart returned, or any figure.
    path
        Its suffix picks the format: ``.png``, ``.svg``, ``.pdf``, ``.jpg`` or ``.webp``. Text in an
        SVG or PDF stays text.
    **options
        Passed to `Figure.savefig`, such as ``dpi``, which is 250 by default.

    Returns
    -------
    pathlib.Path
        The path written.

    Raises
    ------
    InputError
        If the suffix is not one of those.
    OSError
        If the file cannot be written.
    """
    path = as_path("path", path)
    look = {"dpi": 250, "bbox_inches": "tight", "pad_inches": 0.15}
    write_atomically(path, image_bytes(ax_or_figure, image_format(path), **(look | options)))
    return path


def image_format(path: str | os.PathLike[str]) -> str:
    """Return the format that a file's name asks for."""
    suffix = Path(path).suffix.lower().removeprefix(".")
    if suffix not in _FORMATS:
        endings = ", ".join(f".{name}" for name in _FORMATS)
        raise InputError(f"cannot save a chart as {str(path)!r}; end the name in one of {endings}")
    return suffix


def image_bytes(ax_or_figure: Axes | Figure, form: str, **options: Any) -> bytes:
    """Return the bytes of an image. The same chart gives the same SVG."""
    figure = ax_or_figure.figure.figure if isinstance(ax_or_figure, Axes) else ax_or_figure
    if not isinstance(figure, Figure):
        raise InputError(f"{reprlib.repr(figure)} is not a chart; give an Axes or a Figure")
    settings: dict[Any, Any] = {"svg.fonttype": "none", "svg.hashsalt": "xgkit", "pdf.fonttype": 42}
    if form == "svg":
        options = {"metadata": dict.fromkeys(["Creator", "Date", "Format", "Type"])} | options
        if not has_own_font():
            settings["font.sans-serif"] = [*HOUSE_FONTS, "DejaVu Sans"]
    image = io.BytesIO()
    # matplotlib takes these from its settings alone.
    with mpl.rc_context(settings):
        figure.savefig(image, format=form, **options)
    return image.getvalue()
