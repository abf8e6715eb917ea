"""Draw each rival's time as a multiple of xgkit's."""

from matplotlib.figure import Figure
from measure import is_ours
from page import fastest_rival
from spec import KERNEL, XGKIT

_PEER = "Packaged peer"
# Okabe and Ito's colours, and a shape each, so that colour is never the only sign.
_STYLES = {
    "Pure Python": ("#999999", "s"),
    "NumPy or pandas": ("#0072B2", "o"),
    "Numba": ("#D55E00", "D"),
    _PEER: ("#009E73", "^"),
    KERNEL: ("#222222", "|"),
}


def draw(results, caption, path):
    rows = [
        (f"{feature.title} ({feature.headline.label})", table[feature.headline])
        for feature, table in results
        if fastest_rival(table[feature.headline])
    ]
    figure = Figure(figsize=(10, 1.7 + 0.3 * len(rows)), layout="constrained")
    axes = figure.subplots()
    for kind, (colour, marker) in _STYLES.items():
        ratios = [_ratio(cells, kind) for _, cells in rows]
        axes.scatter(ratios, range(len(rows)), 55, colour, marker=marker, label=kind, zorder=3)
    axes.set_xscale("log")
    left, _ = axes.set_xlim(axes.get_xlim())  # or the shading would widen the axis
    axes.axvspan(left, 1, color="#F3F3F3", zorder=0)
    axes.axvline(1, color="#222222", linewidth=1)
    axes.xaxis.set_major_formatter(lambda ratio, _: "xgkit" if ratio == 1 else f"{ratio:,g}x")
    axes.set_yticks(range(len(rows)), [label for label, _ in rows])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.set_xlabel(f"Marks in the grey are faster than xgkit from Python.\n{caption}")
    axes.grid(color="#E2E2E2", linewidth=0.6)
    axes.tick_params(which="both", length=0)
    axes.spines[:].set_visible(False)
    axes.legend(ncols=5, loc="lower right", bbox_to_anchor=(1, 1), frameon=False, handletextpad=0)
    title = "Time taken, as a multiple of xgkit's, on one thread"
    figure.suptitle(title, x=0.01, ha="left", fontweight="bold")
    path.parent.mkdir(exist_ok=True)
    figure.savefig(path, dpi=130)


def _ratio(cells, kind):
    times = [cell.seconds for name, cell in cells.items() if cell.compared and _kind(name) == kind]
    return min(times, default=float("nan")) / cells[XGKIT].seconds


def _kind(name):
    if is_ours(name):
        return name
    if name.startswith(("NumPy", "pandas")):
        return "NumPy or pandas"
    return next((kind for kind in _STYLES if name.startswith(kind)), _PEER)
