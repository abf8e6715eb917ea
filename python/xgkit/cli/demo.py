"""``xgkit demo``: both studies, offline, on a synthetic league."""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

import xgkit as xk
from xgkit._display import TextBlock
from xgkit._files import write_atomically
from xgkit.cli.outputs import Output, Plot, as_csv, check_targets, draw, working
from xgkit.cli.table import seasons_text
from xgkit.errors import InputError


class DemoResult(StrEnum):
    """The study whose table CSV or JSON holds."""

    TABLE = "table"
    SCORES = "scores"


def demo(
    out: Output,
    show: Annotated[
        DemoResult, Option(help="The result that CSV or JSON holds.")
    ] = DemoResult.TABLE,
    seed: Annotated[int, Option(metavar="N", help="Another seed makes another league.")] = 1,
    save: Annotated[
        Path | None, Option(metavar="FOLDER", help="Also save shots.csv and matches.csv there.")
    ] = None,
    report: Annotated[
        Path | None, Option(metavar="FILE", help="Also write an HTML report.")
    ] = None,
    plot: Plot = None,
) -> None:
    """Run both studies offline, on a synthetic league."""
    out.check(plot=plot)
    check_targets([out.output, report, plot])
    with working("Playing a synthetic league") as progress:
        league = xk.demo_data(seed)
        if save:
            _save(league, save)
        standings = xk.league_table(league.shots)
        finished = standings[standings["season"] < standings["season"].max()]
        result = xk.backtest(league.matches)
        if plot:
            draw(plot, xk.plot.points_vs_xpts, finished)
        if report:
            xk.report(league, report, progress=progress)

    def text() -> Iterator[TextBlock]:
        yield "All of this is synthetic data: the teams, shots and odds are invented.\n"
        yield "1. What did each team deserve?\n"
        yield from seasons_text(finished[finished["season"] == finished["season"].max()])
        yield repr(xk.correlate(finished))
        yield "\n2. Does xG forecast better than goals?\n"
        yield repr(result)

    scores = result.scores.assign(league=standings["league"].iloc[0])
    out.write(standings if show is DemoResult.TABLE else scores, text)


def _save(league: "xk.DemoData", folder: Path) -> None:
    files = {
        folder / f"{name}.csv": as_csv(table).encode() for name, table in league._asdict().items()
    }
    for path, content in files.items():
        if path.exists() and path.read_bytes() != content:
            raise InputError(f"{path} already holds other data; save to another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        write_atomically(path, content)
