"""StatsBomb's open data: its competitions, a season's matches, and each match's events."""

from functools import partial
from typing import Any, NamedTuple

import pandas as pd

from xgkit.competitions.leagues import league_name, plain, season_year
from xgkit.downloading import files
from xgkit.downloading.files import Contents, File, Season, Site
from xgkit.errors import InputError
from xgkit.reading.frames import is_shots
from xgkit.reading.parsing.json_documents import parse_json
from xgkit.tables.pairing.similar_names import likeness

SITE = Site("statsbomb", "https://raw.githubusercontent.com/statsbomb/open-data/master/data", 0.1)


class _Offer(NamedTuple):
    league: str
    spellings: set[str]
    year: int
    path: str


def _offers(content: bytes) -> list[_Offer]:
    try:
        offers = list(map(_offer, parse_json(content, COMPETITIONS.name)))
    except (KeyError, TypeError, AttributeError):
        offers = []
    if not offers:
        raise InputError("it is not a list of StatsBomb's competitions")
    return offers


def _offer(entry: dict[str, Any]) -> _Offer:
    name = entry["competition_name"]
    short = name.removeprefix("FIFA ").removeprefix("UEFA ")
    spellings = {plain(text) for text in (name, short, league_name(name, entry["country_name"]))}
    return _Offer(name, spellings, season_year(entry["season_name"]), _path(entry, entry))


def _path(competition: dict[str, Any], season: dict[str, Any]) -> str:
    return "/".join(map(files.checked_id, (competition["competition_id"], season["season_id"])))


def _inspect_competitions(content: bytes) -> Contents:
    _offers(content)
    return Contents(final=False)


COMPETITIONS = File(SITE, "competitions.json", "statsbomb/competitions.json", _inspect_competitions)


def season_file(season: Season, competitions: bytes) -> File | None:
    """Return the file of a season's matches, if the list of `competitions` has it."""
    offers = _of_league(season.league, _offers(competitions))
    offer = next((offer for offer in offers if offer.year == season.year), None)
    if offer is None:
        return None
    name = f"statsbomb/matches/{offer.path}.json"

    def inspect(content: bytes) -> Contents:
        matches = files.parse(content, name)
        try:
            found = {_path(row["competition"], row["season"]) for row in parse_json(content, name)}
        except (KeyError, TypeError):
            found = set()
        if found != {offer.path}:
            raise InputError(f"its matches are not of {season}")
        # Seasons are published once they are over.
        return Contents(final=True, results=len(shot_files(matches)))

    return File(SITE, f"matches/{offer.path}.json", name, inspect)


def not_offered(season: Season, competitions: bytes) -> str:
    """Return a message that says what StatsBomb has in place of `season`."""
    offers = _offers(competitions)
    if years := sorted({offer.year for offer in _of_league(season.league, offers)}):
        return f"StatsBomb's open data has no {season}, only {', '.join(map(str, years))}"
    leagues = ", ".join(map(repr, sorted({offer.league for offer in offers})))
    return f"StatsBomb's open data has no league {season.league!r}, only {leagues}"


def shot_files(matches: pd.DataFrame) -> list[File]:
    """Return the file of events of each played match among a season's `matches`."""
    played = matches.dropna(subset="home_goals").sort_values("date")
    everyone = {*matches["home_team"], *matches["away_team"]}
    events = []
    for number, home, away in played[["match_id", "home_team", "away_team"]].to_numpy().tolist():
        match_id = files.checked_id(number)
        name = f"statsbomb/events/{match_id}.json"
        inspect = partial(_inspect_events, name, {home, away}, everyone)
        events.append(File(SITE, f"events/{match_id}.json", name, inspect))
    return events


def _inspect_events(name: str, teams: set[str], everyone: set[str], content: bytes) -> Contents:
    # Events name neither their match nor its date, so the teams are all that can be checked.
    shots = files.parse(content, name)
    if not is_shots(shots):
        raise InputError("it holds no events")
    for other in set(shots["team"]) - teams:
        # The two files may spell a team differently.
        if other in everyone or not any(likeness(team, other) for team in teams):
            raise InputError("it holds the events of another match")
    return Contents(final=True)


def _of_league(league: str, offers: list[_Offer]) -> list[_Offer]:
    return [offer for offer in offers if plain(league) in offer.spellings]
