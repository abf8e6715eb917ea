"""Turn a season's plain table into its official one: its split, groups, zones and flags."""

import numpy as np

from xgkit._arguments import Mask
from xgkit.standings.deciders import Decider, find_deciders
from xgkit.standings.flags import form_flags, season_flags
from xgkit.standings.official_season import OfficialSeason, TeamColumns
from xgkit.standings.progress import Progress
from xgkit.standings.staging import Staging
from xgkit.standings.table_zones import team_zones
from xgkit.tables.schema import UNKNOWN_TEAM


def amend_whole_table(
    table: TeamColumns, official: OfficialSeason, progress: Progress, *, partial: bool
) -> None:
    """Amend the table of all of a season's matches so far, in place.

    `partial` says that its xG is of only some shots.
    """
    rules, played = official.rules(final=progress.stopped), progress.played & official.counted
    has_scores, has_split = table["has_scores"][0], official.has_split(played)
    if has_scores and (has_split or official.staging.group_names):
        staged = official.table(official.goals_of(played), rules)
        table["points"][:], table["position"][:] = staged["points"], staged["position"]
        if not (official.deductions or official.awards or has_split):
            table["pitch_position"][:] = staged["position"]
    deciders: list[Decider] = []
    if has_scores and rules.play_offs and progress.is_finished:
        deciders = list(find_deciders(official, progress.played, table, rules))
        for place, upper, lower, _ in deciders:
            table["position"][[upper, lower]] = place, place + 1
    table["flag"][:] = season_flags(
        official, progress, table, deciders, partial=partial, is_whole=True
    )
    _rank_within_groups(table, official.staging)
    if has_scores and played.any() and not progress.is_fragment:
        table["zone"][:] = team_zones(official, table["position"], deciders, progress)


def amend_venue_table(
    table: TeamColumns, official: OfficialSeason, progress: Progress, *, partial: bool
) -> None:
    """Amend the table of a season's home or away matches, in place. It has no split or zones."""
    table["flag"][:] = season_flags(official, progress, table, [], partial=partial, is_whole=False)
    _rank_within_groups(table, official.staging)


def amend_form_table(
    table: TeamColumns, official: OfficialSeason, counted: Mask, *, partial: bool
) -> None:
    """Amend a table of recent matches, in place. `counted` marks each match's two sides."""
    table["flag"][:] = form_flags(official, counted, table, partial=partial)
    _rank_within_groups(table, official.staging)


def _rank_within_groups(table: TeamColumns, staging: Staging) -> None:
    """Count the places from 1 in each group.

    In no group are the sides of play-offs alone, and the stand-in for opponents that have no name.
    """
    group = staging.group.copy()
    if UNKNOWN_TEAM in staging.season.teams:
        group[staging.season.teams.index(UNKNOWN_TEAM)] = -1
    if np.count_nonzero(group):
        for name in ("position", "pitch_position", "xposition"):
            order = np.lexsort((table[name], group))
            table[name][order] = 1 + np.arange(len(order)) - group[order].searchsorted(group[order])
    table["group_number"][:], table["is_ranked"][:] = group, staging.is_ranked
    if staging.group_names:
        table["group"][:] = np.array(staging.group_names, object)[group]
