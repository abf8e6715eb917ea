"""Tables as a terminal shows them."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from xgkit._display import TextColumns, text_column
from xgkit._headings import HEADINGS
from xgkit.competitions.seasons import season_title

if TYPE_CHECKING:
    import pandas as pd


def styled(table: "pd.DataFrame", names: Sequence[str]) -> TextColumns:
    """Return those of the named columns that the table has, under their headings."""
    return [
        text_column(HEADINGS[name].text, table[name], HEADINGS[name].spec)
        for name in names
        if name in table
    ]


def by_season(
    table: "pd.DataFrame", names: Sequence[str]
) -> Iterator[tuple[str, TextColumns, list[int]]]:
    """Yield each league and season's heading, its styled table, and the positions of its rows."""
    columns = styled(table, names)
    seasons: dict[str, list[int]] = {}
    for row, key in enumerate(zip(table["league"].tolist(), table["season"].tolist(), strict=True)):
        seasons.setdefault(season_heading(*key), []).append(row)
    for heading, rows in seasons.items():
        yield heading, [[cells[0], *(cells[row + 1] for row in rows)] for cells in columns], rows


@cache
def season_heading(league: str, season: Any) -> str:
    """Return a name such as ``ENG-Premier League 2021/22``."""
    import pandas as pd

    return season_title(league, None if pd.isna(season) else int(season))
