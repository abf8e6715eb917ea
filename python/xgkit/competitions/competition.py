"""How one season of a competition is played, and the TOML file that describes it."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import date
from typing import Annotated, Any, Literal

from xgkit._arguments import as_count, as_path
from xgkit.competitions.seasons import FIRST_SEASON, LAST_SEASON, season_year
from xgkit.competitions.stage_reader import StageReader
from xgkit.competitions.stages import (
    TABLE,
    KnockOut,
    League,
    Place,
    Places,
    Sanction,
    Stage,
    Teams,
    Year,
)
from xgkit.competitions.tie_breaks import LeagueRules
from xgkit.competitions.toml_fields import Reader, as_list, as_table, check_keys, inside, wrong
from xgkit.errors import InputError

#: The newest format of file that can be read.
FORMAT = 1
_MOST_BYTES, _MOST_BLOCKS = 200_000, 100
_GOAL_DIFFERENCE = LeagueRules()


@dataclass(frozen=True, kw_only=True)
class Competition:
    """How one season of a competition is played. `Competition.load` and `competition` give one.

    Attributes
    ----------
    name
        What the competition is called.
    season
        The starting year. With None this is the newest form, and a table of matches is given the
        form of each of its own seasons.
    calendar
        ``"autumn_to_spring"`` or ``"calendar_year"``, if it is stated.
    teams
        How many take part, if it is stated.
    win_points
        The points for a win. A draw gives 1.
    tie_breaks
        What orders a table or a group.
    stages
        The league or the groups, and then any split and knock-out rounds.
    seeds
        One team of each group, from A on. They give the letters if the matches do not.
    zones
        The places that mean something, by name, such as ``title`` and ``relegation``.
    sanctions
        This season's deductions and awarded scores.
    stopped_after
        The last day of play, if the season was given up.
    stopped_tie_breaks
        What ordered the table once it was. By default `tie_breaks`, on points per match.
    stopped_zones
        The zones once it was, if they changed. Unless they name a knock-out round, none was played.
    source
        Where these facts come from.
    confirmed_to
        The last season for which they were checked.
    described
        False if the form is not known, and a double round robin is only assumed.
    """

    name: str
    season: Year | None = None
    calendar: Literal["autumn_to_spring", "calendar_year"] | None = None
    teams: Teams | None = None
    win_points: Annotated[int, range(1, 11)] = 3
    tie_breaks: LeagueRules = _GOAL_DIFFERENCE
    stages: tuple[Stage, ...] = (League(),)
    seeds: tuple[str, ...] = ()
    zones: Mapping[str, Places] = field(default_factory=dict)
    sanctions: tuple[Sanction, ...] = ()
    stopped_after: date | None = None
    stopped_tie_breaks: LeagueRules | None = None
    stopped_zones: Mapping[str, Places] | None = None
    source: str = ""
    confirmed_to: Year | None = None
    described: bool = True
    # `dataclasses.replace` leaves this out, so the file never undoes a change.
    _file: "CompetitionFile | None" = field(default=None, init=False, repr=False, compare=False)

    def __hash__(self) -> int:
        return hash((self.name, self.season))  # hashing every stage would slow each table

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Competition":
        """Return the newest form that a TOML file describes.

        Raises
        ------
        InputError
            If the file cannot be read, or if any season of it is wrong. The message names the key.
        """
        file = CompetitionFile(path)
        for year in file.turns:
            file.season(year)
        return file.season(None)

    def for_season(self, season: int | str | None) -> "Competition":
        """Return the form of another season, or the newest for None.

        Raises
        ------
        InputError
            If `season` is not a season.
        """
        year = None if season is None else season_year(season)
        return self._file.season(year) if self._file else self.played_in(year)

    def played_in(self, season: int | str | None) -> "Competition":
        """Return the same format in another season, without this season's draw and sanctions.

        Raises
        ------
        InputError
            If `season` is not a season.
        """
        year = None if season is None else season_year(season)
        if year in (None, self.season):
            return self
        kept = tuple(each for each in self.sanctions if each.season in (None, year))
        stop, seeds = (self.stopped_after, self.seeds) if self.season is None else (None, ())
        return replace(self, season=year, sanctions=kept, stopped_after=stop, seeds=seeds)

    @property
    def is_confirmed(self) -> bool:
        """Whether the season is described, and no later than the last that was checked."""
        return self.described and (self.season or 0) <= (self.confirmed_to or LAST_SEASON)

    @property
    def final_tie_breaks(self) -> LeagueRules:
        """What orders the table once no more of the season will be played."""
        if self.stopped_after is None:
            return self.tie_breaks
        return self.stopped_tie_breaks or replace(self.tie_breaks, points_per_match=True)

    def once_stopped(self) -> "Competition":
        """Return the form with the zones and rounds that held once the season was given up."""
        if self.stopped_zones is None or not self.described:
            return self
        zones = {"title": self.zones["title"], **self.stopped_zones}
        tables = tuple(stage for stage in self.stages if not isinstance(stage, KnockOut))
        rounds = {stage.name for stage in self.stages if isinstance(stage, KnockOut)}
        went_on = any(place.stage in rounds for zone in zones.values() for place in zone)
        return replace(self, zones=zones, stages=self.stages if went_on else tables)


_KEYS = [each.name for each in fields(Competition) if each.init and each.name != "season"]


class CompetitionFile:
    """A TOML file's keys, and the blocks that replace some of them in some seasons."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = str(as_path("competition", path))
        self._seasons: dict[int | None, Competition] = {}
        with inside(self._path):
            top = _parse(self._path)
            check_keys(top, [*_KEYS, "seasons"], "")
            blocks = as_list("seasons", top.pop("seasons", []))
            if len(blocks) > _MOST_BLOCKS:
                raise InputError(f"seasons has {len(blocks):,} blocks; the limit is {_MOST_BLOCKS}")
            self._blocks = [(range(FIRST_SEASON, LAST_SEASON + 1), "", top)]
            self._blocks += [_block(each, f"seasons[{n}]") for n, each in enumerate(blocks, 1)]
        starts = {year for years, *_ in self._blocks for year in (years.start, years.stop)}
        #: The first season of each form, the newest first.
        self.turns = sorted(starts - {LAST_SEASON + 1}, reverse=True)

    def season(self, year: int | None) -> Competition:
        """Return the form of one season, or the newest that is described for None."""
        if year not in self._seasons:
            if year is None:
                forms = (self.season(turn) for turn in self.turns)
                newest = next((form for form in forms if form.described), self.season(LAST_SEASON))
                found = replace(newest, season=None)
            else:
                with inside(self._path):
                    found = self._read(year)
            kept = tuple(each for each in found.sanctions if each.season in (None, year))
            found = replace(found, sanctions=kept)
            object.__setattr__(found, "_file", self)
            self._seasons[year] = found
        return self._seasons[year]

    def _read(self, year: int) -> Competition:
        table, keys = {"stages": [{"kind": "league"}], "teams": None}, {"stages": "stages"}
        for years, prefix, block in self._blocks:
            if year in years:
                table |= block
                keys |= {key: prefix + key for key in block}
        teams = table.pop("teams")
        reader = StageReader(teams if teams is None else Reader().read(Teams, teams, keys["teams"]))
        found = Competition(season=year, **reader.read_fields(Competition, table, keys))
        if not found.stages:
            raise wrong(keys["stages"], [], "a list of at least one stage")
        if found.stopped_zones is not None and found.stopped_after is None:
            raise InputError(f"{keys['stopped_zones']} needs stopped_after; add the last day")
        for number, sanction in enumerate(found.sanctions, 1):
            _check_sanction(sanction, f"{keys['sanctions']}[{number}]")
        if not found.described:
            return replace(found, stages=(League(),), zones={})
        zones = found.zones if "title" in found.zones else {**_title(found.stages), **found.zones}
        return replace(found, teams=reader.teams, zones=zones)


def _parse(path: str) -> dict[str, Any]:
    """Return a file's keys, less its format, if that is one that can be read."""
    try:
        with as_path("competition", path).open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror}); check the path") from None
    if len(content) > _MOST_BYTES:
        raise InputError(f"has over {_MOST_BYTES:,} bytes, too many for a competition's TOML file")
    try:
        top = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError("is not UTF-8 text; save it as that") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"is not TOML: {error}") from None
    if "format" not in top:
        raise InputError(f"format is missing; start the file with: format = {FORMAT}")
    if (version := as_count("format", top.pop("format"), 1, 1_000)) > FORMAT:
        raise InputError(f"format is {version}, but this xgkit reads {FORMAT}; upgrade xgkit")
    return top


def _block(value: Any, key: str) -> tuple[range, str, dict[str, Any]]:
    """Return the seasons that a block covers, how its keys are named, and its keys."""
    block = dict(as_table(key, value))
    check_keys(block, ["first", "last", *_KEYS], f"{key}.")
    first = as_count(f"{key}.first", block.pop("first", FIRST_SEASON), FIRST_SEASON, LAST_SEASON)
    last = as_count(f"{key}.last", block.pop("last", LAST_SEASON), first, LAST_SEASON)
    return range(first, last + 1), f"{key}.", block


def _check_sanction(sanction: Sanction, key: str) -> None:
    if not sanction.team:
        raise wrong(f"{key}.team", [], "a name, or a list of its spellings")
    is_award = sanction.score is not None
    kinds = is_award + bool(sanction.points_off) + sanction.won_play_off
    if bool(sanction.opponent) != is_award or kinds != 1:
        wanted = "either points_off, or an opponent and a score, or won_play_off"
        raise InputError(f"{key} must have {wanted}")
    # A date does not tell the season: points taken in May are often of the next one.
    if sanction.date and sanction.season is None:
        raise InputError(
            f"{key}.season is missing, which a sanction with a date needs; add the year in which "
            "its season started"
        )


def _title(stages: tuple[Stage, ...]) -> dict[str, Places]:
    """Return the title, which goes to the winner of the final, the league or the only last tie."""
    single = [each.name for each in stages if isinstance(each, KnockOut) and each.count == 1]
    if "final" in single:
        return {"title": (Place("final", 1),)}
    if isinstance(stages[0], League):
        return {"title": (Place(TABLE, 1),)}
    if len(single) == 1:
        return {"title": (Place(single[0], 1),)}
    raise InputError('zones.title is missing; add the place of the winner, such as title = "A 1"')
