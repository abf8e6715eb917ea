"""One of the tables that are merged."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from xgkit.tables.labels import Labels, objects
from xgkit.tables.matches import Matches


@dataclass(frozen=True, eq=False)
class SourceTable:
    """The checked matches of one file or frame of a source.

    Attributes
    ----------
    name
        The file, for messages.
    layout
        The provider, or else the headers. Tables with one layout are assumed to spell teams alike.
    seasons_from_dates
        Whether nothing but its own dates told its seasons, so that other tables' may tell better.
    """

    name: str
    provider: str | None
    layout: Hashable
    table: Matches
    seasons_from_dates: bool = False


def layouts(tables: Sequence[SourceTable]) -> Labels:
    """Return each table's layout."""
    return Labels.of(objects([repr(each.layout) for each in tables]))
