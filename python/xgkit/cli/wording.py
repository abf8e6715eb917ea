"""Tables and headings as a terminal shows them."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias

from xgkit._display import TextColumns, text_column

if TYPE_CHECKING:
    import pandas as pd


Style: TypeAlias = Mapping[str, tuple[str, str]]


def styled(table: "pd.DataFrame", style: Style) -> TextColumns:
    """Return those columns of `style` that the table has, each under its heading, in its format."""
    return [
        text_column(head, table[name], spec)
        for name, (head, spec) in style.items()
        if name in table
    ]


def by_season(table: "pd.DataFrame", style: Style) -> Iterator[tuple[str, TextColumns, list[int]]]:
    """Yield each league and season's heading, its styled table, and the positions of its rows."""
    columns = styled(table, style)
    seasons: dict[str, list[int]] = {}
    for row, key in enumerate(zip(table["league"].tolist(), table["season"].tolist(), strict=True)):
        seasons.setdefault(season_heading(*key), []).append(row)
    for heading, rows in seasons.items():
        yield heading, [[cells[0], *(cells[row + 1] for row in rows)] for cells in columns], rows


@cache
def season_heading(league: str, season: Any) -> str:
    """Return a name such as ``ENG-Premier League 2021/22``."""
    import pandas as pd

    from xgkit.competitions.leagues import league_season

    return league_season(league, None if pd.isna(season) else int(season))
