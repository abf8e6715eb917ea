"""Tables and headings as a terminal shows them."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


def styled(table: "pd.DataFrame", columns: Mapping[str, tuple[str, str]]) -> "pd.DataFrame":
    """Return those of `columns` that the table has, each under its heading and in its format."""
    import pandas as pd

    def cells(name: str, spec: str) -> list[str]:
        values = zip(table[name].tolist(), table[name].isna().tolist(), strict=True)
        return ["-" if missing else format(value, spec) for value, missing in values]

    shown = {head: cells(name, spec) for name, (head, spec) in columns.items() if name in table}
    return pd.DataFrame(shown, dtype=object)


def by_season(table: "pd.DataFrame") -> Iterator[tuple[str, "pd.DataFrame"]]:
    """Yield the heading and the rows of each league and season."""
    for (league, season), rows in table.groupby(["league", "season"], sort=False, dropna=False):
        yield season_heading(str(league), season), rows


def season_heading(league: str, season: Any) -> str:
    """Return a name such as ``ENG-Premier League 2021/22``."""
    import pandas as pd

    from xgkit.leagues import season_label

    return league if pd.isna(season) else f"{league} {season_label(int(season), league)}"
