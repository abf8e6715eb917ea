"""Turn measurements into the figures of docs/benchmarks.md."""

import os
import platform
import re
import textwrap
from importlib import metadata
from pathlib import Path

from measure import is_ours, simd_entries
from spec import BIG_5, TENFOLD, XGKIT

import xgkit as xk

CHART = "images/benchmarks.png"
START, END = "<!-- figures: written by benches/run.py -->", "<!-- end of figures -->"
_PACKAGES = (
    "numpy", "pandas", "pyarrow", "scipy", "numba", "polars", "penaltyblog",
    "shin", "scikit-learn",
)  # fmt: skip
_LEGEND = (
    "Above 1, xgkit is faster. A must of 0.5x allows twice the other's time. ≈ is scaled up from "
    "a part of the job; † is a different job, used as a yardstick; a dash was too slow to run."
)


def figures(results, setting, details=True):
    """Return Markdown for `results`: pairs of a feature and its cells by size and entry."""
    parts = ["## Targets", *_targets(results), _wrap(setting)]
    if details:
        parts += ["## Features", f"![Each rival's time over xgkit's]({CHART})"]
        for feature, table in results:
            parts += [f"### {feature.title}", _wrap(feature.note), _timings(feature, table)]
        for heading, table in (
            ("## SIMD levels", _levels(results)),
            ("## Ten times the data\n\nLinear growth is 10x.", _growth(results)),
        ):
            parts += [heading, table] if table else []
    return "\n\n".join(filter(None, parts))


def write(path, figures):
    """Replace what stands between the page's markers."""
    before, _ = (text := path.read_text("utf-8")).split(START)
    _, after = text.split(END)
    path.write_text(f"{before}{START}\n\n{figures}\n\n{END}{after}", "utf-8")


def setting(data_description):
    """Name the data, the hardware and the versions."""
    versions = ", ".join(f"{name} {_version(name)}" for name in _PACKAGES)
    return (
        f"Measured on {data_description}. {processor()}, {os.cpu_count()} logical cores, "
        f"{platform.system()}. Python {platform.python_version()}, "
        f"xgkit {xk.__version__}, {versions}."
    )


def processor():
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text() if info.exists() else "")
    return f"{model[1] if model else platform.machine()} with {next(iter(simd_entries())).upper()}"


def fastest_rival(cells):
    """Return the cell of the quickest other way to do the same job, if there is one."""
    rivals = [cell for name, cell in cells.items() if not is_ours(name) and cell.compared]
    return min(rivals, key=lambda cell: cell.seconds, default=None)


def _version(package):
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return "(not installed)"


def _targets(results):
    rows, musts, goals = [], [], []
    for feature, table in results:
        for target in feature.targets:
            ours, rival = (table[target.size][name] for name in (target.ours, target.rival))
            ratio = rival.seconds / ours.seconds
            row = [target.work, target.rival, _time(rival), _time(ours)]
            row.append(_marked(_times(ratio), rival))
            for asked, met in ((target.must, musts), (target.goal, goals)):
                if asked is not None:
                    met.append(ratio >= asked)
                row.append("" if asked is None else _verdict(ratio, asked))
            rows.append(row)
    tally = f"{sum(musts)} of {len(musts)} musts and {sum(goals)} of {len(goals)} goals are met."
    header = ["Work", "Against", "Its time", "xgkit", "Speed-up", "Must", "Goal"]
    return [_wrap(f"{tally} {_LEGEND}"), _table(header, rows, texts=2)]


def _verdict(ratio, asked):
    return f"{asked:,g}x met" if ratio >= asked else f"**{asked:,g}x missed**"


def _timings(feature, table):
    """Return a row for each entry and a column for each size."""
    levels = simd_entries().values()
    names = [name for cells in table.values() for name in cells if name not in levels]
    rows = [
        [
            name,
            *(_time(cells.get(name)) for cells in table.values()),
            _megabytes(table[feature.headline].get(name)),
        ]
        for name in sorted(dict.fromkeys(names), key=is_ours)
    ]
    if any(map(fastest_rival, table.values())):
        rows.append(["xgkit against the fastest rival", *map(_lead, table.values()), ""])
    header = ["", *(size.label for size in table), f"Memory ({feature.headline.label})"]
    if feature.memory == "each size":
        rows.append(["Memory of xgkit", *(_megabytes(cells[XGKIT]) for cells in table.values())])
    width = len(header) - (feature.memory != "headline")
    return _table(header[:width], [row[:width] for row in rows])


def _lead(cells):
    if (rival := fastest_rival(cells)) is None:
        return ""
    ratio = rival.seconds / cells[XGKIT].seconds
    return _marked(_times(ratio), rival) if ratio >= 1 else f"**{_times(1 / ratio)} slower**"


def _levels(results):
    levels = simd_entries()
    rows = [
        [
            f"{feature.title} ({feature.headline.label})",
            *(_time(table[feature.headline][name]) for name in levels.values()),
        ]
        for feature, table in results
        if feature.simd
    ]
    return _table(["`XGKIT_SIMD`", *levels], rows)


def _growth(results):
    rows = []
    for feature, table in results:
        if BIG_5 in table and TENFOLD in table:
            small, large = table[BIG_5][XGKIT], table[TENFOLD][XGKIT]
            memory = [_megabytes(small), _megabytes(large)]
            rows.append([feature.title, _times(large.seconds / small.seconds), *memory])
    return _table(["", "Growth in time", "Memory", "Memory at ten times"], rows)


def _table(header, rows, texts=1):
    """Return a Markdown table, whose columns after the first `texts` are set to the right."""
    rule = ["---"] * texts + ["--:"] * (len(header) - texts)
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows]) if rows else ""


def _time(cell):
    if cell is None:
        return "-"
    units = (("s", 1), ("ms", 1e-3), ("µs", 1e-6))
    unit, scale = next((pair for pair in units if cell.seconds >= pair[1]), units[-1])
    return _marked(f"{_rounded(cell.seconds / scale)} {unit}", cell)


def _marked(text, cell):
    return "≈ " * (cell.share < 1) + text + " †" * (not cell.compared)


def _megabytes(cell):
    if cell is None or cell.peak_bytes is None:
        return ""
    return "<1 MB" if cell.peak_bytes < 1e6 else f"{cell.peak_bytes / 1e6:,.0f} MB"


def _times(ratio):
    return f"{_rounded(ratio)}x"


def _rounded(number):
    return f"{float(f'{number:.3g}'):,.{sum(number < top for top in (0.9995, 9.995, 99.95))}f}"


def _wrap(text):
    return textwrap.fill(text, 100, break_on_hyphens=False)
