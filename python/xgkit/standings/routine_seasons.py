"""Find the seasons whose official table is just the plain one. Most finished seasons are."""

import numpy as np

from xgkit._arguments import Mask
from xgkit.competitions.competition import Competition
from xgkit.competitions.stages import Split
from xgkit.standings.table_columns import Seasons
from xgkit.tables.identity.competition_kinds import titles_of
from xgkit.tables.schema import PARTIAL, UNKNOWN_TEAM

#: Fewer teams than this may be a group or a play-off.
_FEWEST_TEAMS = 7
#: The stages that are assumed, if none are described.
_DOUBLE_ROUND_ROBIN = Competition.stages


def find_routine(seasons: Seasons, played: Mask) -> list[bool]:
    """Return which seasons are a finished double round robin, with nothing to amend.

    Once a later season has begun, each team may lack one match. `played` marks matches of the whole
    table. Any other season needs its stages, sanctions and progress worked out, which takes far
    longer than adding it up.
    """
    matches, index, teams = seasons.matches, seasons.index, seasons.teams
    if "stage" in matches.extras or PARTIAL in matches.extras or UNKNOWN_TEAM in matches.team_names:
        return [False] * len(seasons)
    results = index.count(played)
    has_gaps_only = (results == index.listed) & ~index.has_repeats
    may_lack = ~index.latest(results > 0)[seasons.places]
    lacking = np.maximum.reduceat(seasons.unlisted, seasons.team_starts[:-1])
    is_whole = (teams >= _FEWEST_TEAMS) & has_gaps_only[seasons.places] & (lacking <= may_lack)
    titles = zip(matches.league_names, titles_of(matches), strict=True)
    cups = {name for name, title in titles if title.kind != "league"}
    found = zip(
        is_whole.tolist(), seasons.leagues, seasons.competitions, teams.tolist(), strict=True
    )
    return [
        whole
        and league not in matches.competitions
        and (form.is_confirmed and form.teams == size if form.described else league not in cups)
        and _is_plain(form)
        for whole, league, form, size in found
    ]


def _is_plain(form: Competition) -> bool:
    if form.sanctions or form.stopped_after or form.stages[:1] != _DOUBLE_ROUND_ROBIN:
        return False
    return len(form.stages) == 1 or Split not in map(type, form.stages)
