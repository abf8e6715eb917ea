"""``xgkit xg`` and ``xgkit finishing``: shots against an xG model."""

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

import xgkit as xk
from xgkit.cli.choices import Scorer
from xgkit.cli.inputs import Columns, Data, Encoding, column_names
from xgkit.cli.outputs import Output, working
from xgkit.cli.wording import styled
from xgkit.errors import InputError, warn

_FINISHING = {
    "player": ("Player", ""),
    "team": ("Team", ""),
    "shots": ("Shots", "d"),
    "goals": ("Goals", "d"),
    "xg": ("xG", ".1f"),
    "p_at_least": ("P(as many)", ".1%"),
    "ratio": ("Ratio", ".2f"),
    "shrunk_ratio": ("Shrunk", ".2f"),
    "shrunk_low": ("Low", ".2f"),
    "shrunk_high": ("High", ".2f"),
}


class Finisher(StrEnum):
    """Whose finishing is measured."""

    PLAYER = "player"
    TEAM = "team"


def xg(
    path: Annotated[str, Argument(metavar="PATH", help="A table of shots with x and y.")],
    scorer: Scorer,
    out: Output,
    name: Annotated[
        str | None,
        Option(metavar="HEADER", help="The new column: xg, or model_xg if that is taken."),
    ] = None,
    column: Columns = None,
    encoding: Encoding = None,
) -> None:
    """Copy a file of shots as CSV, with an xG column added."""
    import pandas as pd

    from xgkit.reading.readers import read_saved_shots

    out.check([path], scorer.files)
    with working("Scoring shots"):
        file = read_saved_shots(path, columns=column_names(column), encoding=encoding)
        values = pd.Series(
            scorer.model().predict(file.shots, **scorer.arguments()), file.shots.index
        )
    taken = {str(header).strip().casefold() for header in file.saved}
    if name is None and "xg" in taken:
        warn(f"{path} already has an xg column, which is kept; the model's is model_xg")
        name = "model_xg"
    if (name := name or "xg").casefold() in taken:
        raise InputError(f"{path} already has a column {name!r}; choose another with --name")
    out.write(file.saved.reset_index(drop=True).assign(**{name: values}), None)


def finishing(
    data: Data,
    scorer: Scorer,
    out: Output,
    by: Annotated[Finisher, Option(help="A row for each of these.")] = Finisher.PLAYER,
    min_shots: Annotated[int, Option(metavar="N", help="Leave out those with fewer shots.")] = 1,
) -> None:
    """Goals against xG, without reading a hot streak as skill."""
    out.check(data.paths, scorer.files)
    with working("Measuring finishing"):
        shots = scorer.applied(data.shots())
        table = xk.finishing(shots, by.value)
    table = table[table["shots"] >= min_shots]
    heading = f"Finishing in {', '.join(sorted(shots['league'].unique()))}"
    note = (
        "Ratio is goals over xG. Shrunk is the estimate of the true ratio, with its 90% interval."
    )
    out.write(table, lambda: [heading, styled(table, _FINISHING), note])
