"""What a page is made of. All text here is plain, and the template escapes it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

import pandas as pd

Look: TypeAlias = Literal["name", "text", "number", "key", "signed", "chance"]


class Column(NamedTuple):
    """How to show one column of a frame.

    `look` is ``"name"`` for what a row is about, ``"text"``, ``"number"``, ``"key"`` for a number
    to stress, ``"signed"`` for one coloured by its sign, or ``"chance"`` for one shaded by size.
    """

    name: str
    heading: str
    write: Callable[[Any], str]
    look: Look
    meaning: str = ""


class Cell(NamedTuple):
    """A cell's text, and the number that it sorts by if it has one."""

    text: str
    value: float | None


@dataclass(frozen=True)
class Table:
    """A table that the reader can sort."""

    kind: ClassVar[str] = "table"
    caption: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]

    @classmethod
    def of(cls, caption: str, frame: pd.DataFrame, columns: Sequence[Column]) -> "Table":
        """Show those of `columns` in which `frame` has a value."""
        shown = [each for each in columns if each.name in frame and frame[each.name].notna().any()]
        cells = [[_cell(each, value) for value in frame[each.name].tolist()] for each in shown]
        return cls(caption, shown, list(zip(*cells, strict=True)))


def _cell(column: Column, value: Any) -> Cell:
    if pd.isna(value):
        return Cell("", None)
    number = value.timestamp() if isinstance(value, pd.Timestamp) else value
    return Cell(column.write(value), None if isinstance(number, str) else float(number))


@dataclass(eq=False)
class Picture:
    """A chart, which is drawn once the whole page is planned."""

    draw: Callable[..., Any]
    data: tuple[Any, ...]
    #: The image's attributes, once it is drawn.
    image: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Gallery:
    """Charts side by side, where the screen has room."""

    kind: ClassVar[str] = "gallery"
    pictures: Sequence[Picture]


@dataclass(frozen=True)
class Prose:
    """A paragraph. Small print is `quiet`."""

    kind: ClassVar[str] = "prose"
    text: str
    quiet: bool = False


@dataclass(frozen=True)
class Lines:
    """A list."""

    kind: ClassVar[str] = "lines"
    lines: Sequence[str]


@dataclass(frozen=True)
class Fold:
    """Blocks that the reader can open and close."""

    kind: ClassVar[str] = "fold"
    heading: str
    aside: str
    blocks: Sequence["Block"]
    open: bool = False


Block: TypeAlias = Table | Gallery | Prose | Lines | Fold


class Section(NamedTuple):
    """Blocks under a heading, which the page's menu links to."""

    heading: str
    blocks: Sequence[Block]


class Finding(NamedTuple):
    """A sentence or two, and what they are about."""

    topic: str
    text: str


@dataclass(frozen=True)
class Outline:
    """A whole page, before its charts are drawn."""

    title: str
    subtitle: str
    banner: str
    findings: Sequence[Finding]
    sections: Sequence[Section]

    def pictures(self) -> list[Picture]:
        """Return every chart, in the page's order."""
        return [each for section in self.sections for each in _pictures(section.blocks)]


def _pictures(blocks: Sequence[Block]) -> Iterator[Picture]:
    for block in blocks:
        if isinstance(block, Gallery):
            yield from block.pictures
        elif isinstance(block, Fold):
            yield from _pictures(block.blocks)
