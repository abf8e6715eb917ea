"""Choose the font, and measure, shorten and wrap text. Lengths are in points."""

from functools import cache, lru_cache

import matplotlib as mpl
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.textpath import text_to_path

from xgkit._display import printable

#: Fonts with the same widths, so that an SVG lays out alike wherever it is opened.
HOUSE_FONTS = ("Arial", "Liberation Sans")
TITLE, BODY, SMALL = 13.0, 9.0, 8.0
_MOST_CHARACTERS = 200


def has_own_font() -> bool:
    """Return whether the user has chosen a font, which charts then keep."""
    return any(
        mpl.rcParams[key] != mpl.rcParamsDefault[key] for key in ("font.family", "font.sans-serif")
    )


def fonts() -> tuple[str, ...]:
    """Return the font to write in, and those to try for a character that it lacks."""
    return (*(() if has_own_font() else _house_font()), *mpl.rcParams["font.family"])


@cache
def _house_font() -> tuple[str, ...]:
    installed = {font.name for font in fontManager.ttflist}
    return tuple(name for name in HOUSE_FONTS if name in installed)[:1]


def width(text: str, size: float = BODY, *, bold: bool = False) -> float:
    """Return the width of one line."""
    return size * _unit_width(printable(text), fonts(), bold)


@lru_cache(maxsize=4096)
def _unit_width(text: str, family: tuple[str, ...], bold: bool) -> float:
    font = FontProperties(family=list(family), weight="bold" if bold else "normal", size=1)
    # Hinting makes text on a screen a little wider than its outline.
    return 1.03 * float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0])


def shorten(name: object, room: float = 125, size: float = BODY, *, bold: bool = False) -> str:
    """Fit a name into `room`, keeping some of its end, where long names often differ."""
    whole = printable(str(name))
    start, _, last = whole[:_MOST_CHARACTERS].rpartition(" ")
    if start and last.isalpha() and width(whole, size, bold=bold) > room:
        initialled = f"{start} {last[0]}."
        if width(initialled, size, bold=bold) <= room:
            return initialled
    kept = min(len(whole), _MOST_CHARACTERS)
    text = _cut(whole, kept)
    while kept > 1 and (needed := width(text, size, bold=bold)) > room:
        kept = max(1, min(kept - 1, int(kept * room / needed)))
        text = _cut(whole, kept)
    return text


def _cut(text: str, kept: int) -> str:
    tail = kept // 3
    return text if kept == len(text) else f"{text[: kept - tail]}…{text[len(text) - tail :]}"


def wrap(text: str, room: float, size: float, *, bold: bool = False) -> list[str]:
    """Break text into lines no wider than `room`, evened out so that the last is not short."""
    words = [shorten(word, room, size, bold=bold) for word in printable(text).split()]
    widths = [width(word, size, bold=bold) + size / 3.4 for word in words]
    lines = _fill(words, widths, room)
    even = _fill(words, widths, 0.8 * room)
    return even if len(even) == len(lines) else lines


def _fill(words: list[str], widths: list[float], room: float) -> list[str]:
    lines: list[str] = []
    used = room
    for word, needed in zip(words, widths, strict=True):
        if used + needed <= room:
            lines[-1], used = f"{lines[-1]} {word}", used + needed
        else:
            lines.append(word)
            used = needed
    return lines
