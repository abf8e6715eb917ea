"""``xgkit report``: everything on one page."""

from pathlib import Path
from typing import Annotated

from typer import Option, echo

import xgkit as xk
from xgkit._display import printable
from xgkit.cli.choices import Scorer
from xgkit.cli.inputs import Data, Odds
from xgkit.cli.outputs import check_targets, working


def report(
    data: Data,
    prices: Odds,
    scorer: Scorer,
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="The page to write.")
    ] = Path("report.html"),
) -> None:
    """Write one self-contained web page of tables and charts."""
    check_targets([output], data.paths, prices.odds, scorer.files)
    with working("Writing the report") as progress:
        xk.report(scorer.applied(data.finest()), output, odds=prices.odds, progress=progress)
    echo(printable(f"Wrote {output}"))
