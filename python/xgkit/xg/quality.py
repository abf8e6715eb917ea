"""Score xG against the goals that were scored: log loss, Brier score, AUC and calibration."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from xgkit._arguments import Floats, Mask
from xgkit._display import Displayed
from xgkit._statistics import wilson_interval

_BAND_EDGES = np.array([0, 0.02, 0.04, 0.06, 0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 1])


@dataclass(frozen=True, eq=False, repr=False)
class XGEvaluation(Displayed):
    """The scores of an xG model on some shots.

    Attributes
    ----------
    n, goals, xg
        The shots, their goals and their total xG.
    log_loss, brier
        The mean of -ln P(what happened), and of (xG - goal) squared. Lower is better.
    auc
        The chance that a goal had more xG than a miss; NaN without both.
    calibration
        A row for each band of xG that has shots: `band`, `n`, mean `xg`, `goal_rate`, and the
        rate's 95% Wilson interval `low` to `high`.
    """

    n: int
    goals: int
    xg: float
    log_loss: float
    brier: float
    auc: float
    calibration: pd.DataFrame

    @classmethod
    def of(cls, xg: Floats, goals: Mask) -> Self:
        """Score the xG of one or more shots."""
        return cls(
            n=len(xg),
            goals=int(goals.sum()),
            xg=float(xg.sum()),
            log_loss=float(-np.log(np.where(goals, xg, 1 - xg)).mean()),
            brier=float(((xg - goals) ** 2).mean()),
            auc=_auc(np.sort(xg[goals]), np.sort(xg[~goals])),
            calibration=_calibration(xg, goals),
        )

    def _summary(self) -> list[str | pd.DataFrame]:
        return [
            f"{self.n:,} shots: {self.goals:,} goals from {self.xg:,.1f} xG",
            f"log loss {self.log_loss:.4f}, Brier {self.brier:.4f}, AUC {self.auc:.3f}",
            self.calibration,
        ]


def _auc(scored: Floats, missed: Floats) -> float:
    """Return the area under the ROC curve from the sorted xG of goals and of misses."""
    if not (len(scored) and len(missed)):
        return np.nan
    # A miss with less xG than a goal counts twice, and one with the same xG counts once.
    below = missed.searchsorted(scored, "left") + missed.searchsorted(scored, "right")
    return float(below.mean() / (2 * len(missed)))


def _calibration(xg: Floats, goals: Mask) -> pd.DataFrame:
    band = _BAND_EDGES[1:-1].searchsorted(xg, "right")
    used = np.flatnonzero(np.bincount(band))
    n = np.bincount(band)[used]
    rate = np.bincount(band, goals)[used] / n
    low, high = wilson_interval(rate, n)
    return pd.DataFrame(
        {
            "band": [f"{_BAND_EDGES[i]:.2f}-{_BAND_EDGES[i + 1]:.2f}" for i in used],
            "n": n,
            "xg": np.bincount(band, xg)[used] / n,
            "goal_rate": rate,
            "low": low,
            "high": high,
        }
    )
