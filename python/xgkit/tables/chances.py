"""Add a table of shots up into matches and their scoring chances."""

import hashlib
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from xgkit import _core
from xgkit._arguments import Floats, Integers, as_choice
from xgkit.tables.schema import MATCH_KEYS

Rebounds = Literal["chain", "independent"]

_MATCH_COLUMNS = (*MATCH_KEYS, "neutral")


@dataclass(frozen=True, eq=False)
class Chances:
    """The matches of a shots table, and each side's chances as the kernels take them.

    Attributes
    ----------
    matches
        A row for each match, in order of kick-off and home team, with `home_xg` and `away_xg`.
        Both are NaN for a match without xG.
    xg, offsets
        Side ``2 * m`` is the home side of row ``m`` of `matches`.
    """

    matches: pd.DataFrame
    xg: Floats
    offsets: Integers

    @classmethod
    def of(cls, shots: pd.DataFrame, rebounds: Rebounds = "chain") -> Self:
        """Add up a validated shots table."""
        as_choice("rebounds", rebounds, ("chain", "independent"))
        codes, ids = shots["match_id"].factorize()
        a_shot = np.empty(len(ids), np.intp)
        a_shot[codes] = np.arange(len(codes))
        matches = pd.DataFrame(
            {name: shots[name].array.take(a_shot) for name in _MATCH_COLUMNS if name in shots}
        )
        matches = matches.sort_values(["date", "home_team", "match_id"])
        place = np.empty(len(ids), np.int64)
        place[matches.index] = np.arange(len(ids))

        sides = 2 * place[codes] + shots["side"].isin(["away"]).to_numpy()
        chained = rebounds == "chain"
        chains = np.require(shots["chain"].to_numpy(), np.int64, "C") if chained else None
        shot_xg = np.require(shots["xg"].to_numpy(), np.float64, "C")
        xg, offsets, totals = _core.merge_chains(shot_xg, sides, chains, 2 * len(ids))
        totals = totals.reshape(-1, 2)
        totals[~(totals.sum(axis=1) > 0)] = np.nan
        matches = matches.reset_index(drop=True).assign(home_xg=totals[:, 0], away_xg=totals[:, 1])
        matches.attrs = shots.attrs
        return cls(matches, xg, offsets)

    def stream_keys(self) -> NDArray[np.uint64]:
        """Return a key for each match's random stream that depends on its id alone."""
        ids = self.matches["match_id"].tolist()
        digests = (hashlib.blake2b(str(id_).encode(), digest_size=8).digest() for id_ in ids)
        return np.frombuffer(b"".join(digests), "<u8").astype(np.uint64)
