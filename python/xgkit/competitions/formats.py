"""How a season is played, and so when it is complete.

Tables, flags, simulations, the rating kernels, downloads and the report all ask here.
"""

from dataclasses import dataclass

import numpy as np

from xgkit.competitions.leagues import find_league


@dataclass(frozen=True)
class Format:
    """The format of one season of a league.

    Attributes
    ----------
    meetings
        How often each pair of teams meets.
    confirmed
        Whether the league is known to have this format, and to run from August to May. Otherwise
        the format is only an assumption, which its fixtures may contradict.
    stopped_after
        The last day of play, if the season was given up with matches unplayed.
    """

    meetings: int = 2
    confirmed: bool = False
    stopped_after: np.datetime64 | None = None

    def matches_per_team(self, teams: int) -> int:
        """Return how many matches each of so many teams plays in a full season."""
        return self.meetings * (teams - 1)

    @property
    def meetings_per_ground(self) -> int:
        """The most times that a team hosts any other."""
        return (self.meetings + 1) // 2

    def was_stopped(self, day: np.datetime64 | None = None) -> bool:
        """Return whether the season had been given up by `day`, or ever for None."""
        return self.stopped_after is not None and (day is None or bool(day > self.stopped_after))

    def has_matches_to_play(self, has_fixtures: bool) -> bool:
        """Return whether the season will go on, given whether it has fixtures left."""
        return has_fixtures and not self.was_stopped()


#: What a league is taken to be until more is known.
DOUBLE_ROUND_ROBIN = Format()

_STOPPED_AFTER = {("FRA-Ligue 1", 2019): np.datetime64("2020-03-08")}


def season_format(league: str, season: int | None) -> Format:
    """Return the format of a league's season."""
    known = find_league(league)
    return Format(
        confirmed=known is not None and known.is_big_five,
        stopped_after=_STOPPED_AFTER.get((league, season or 0)),
    )
