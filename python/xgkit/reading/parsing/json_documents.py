"""Find the tables in JSON, however they are wrapped."""

import json
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import Any, TypeAlias

from xgkit._core import json_depth
from xgkit.competitions.leagues import league_name
from xgkit.competitions.seasons import season_year
from xgkit.errors import InputError
from xgkit.limits import MAX_JSON_DEPTH
from xgkit.reading.parsing.containers import records_table
from xgkit.reading.parsing.headers import count_known
from xgkit.reading.parsing.hints import Hints, name_hints
from xgkit.reading.parsing.parsed_table import ParsedTable

Record: TypeAlias = dict[str, Any]
#: Says what kind of row a record is, or None if it is no row.
Classifier: TypeAlias = Callable[[Record], str | None]


def parse_json(text: bytes, name: str) -> Any:
    """Parse one JSON document, or one on each line."""
    if json_depth(text) > MAX_JSON_DEPTH:
        raise InputError(f"{name} is nested more than {MAX_JSON_DEPTH} levels deep, the limit")
    try:
        try:
            return json.loads(text)
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            lines = [line for line in text.splitlines() if line.strip()]
            return json.loads(b"[%b]" % b",\n".join(lines))
    except ValueError as error:
        raise InputError(
            f"{name} is not valid JSON ({error}); if it was cut off, save or download it again"
        ) from None


def find_records(document: Any, classify: Classifier) -> dict[tuple[str, Hints], list[Record]]:
    """Gather the rows in a document by kind, and by the league and season that enclose them."""
    found: dict[tuple[str, Hints], list[Record]] = {}
    for kind, hints, record in _walk(document, classify, Hints()):
        found.setdefault((kind, hints), []).append(record)
    return found


def _walk(node: Any, classify: Classifier, hints: Hints) -> Iterator[tuple[str, Hints, Record]]:
    if isinstance(node, list):
        for child in node:
            yield from _walk(child, classify, hints)
    elif isinstance(node, dict):
        if kind := classify(node):
            yield kind, hints, node
            return
        hints = _stated(node) | hints
        for key, child in node.items():
            if isinstance(child, list | dict):
                # A key such as "2015" may as well be the id of a match.
                named = name_hints(key, whole=True) if len(node) < 100 else Hints()
                yield from _walk(child, classify, named | hints)


def _stated(wrapper: Record) -> Hints:
    league = season = None
    with suppress(InputError, KeyError):
        league = league_name(wrapper["league"])
    with suppress(InputError, KeyError):
        season = season_year(wrapper["season" if "season" in wrapper else "year"])
    return Hints(league, season)


def own_tables(document: Any, name: str, mapped: Collection[str]) -> list[ParsedTable]:
    """Read a user's own table: records, or the layouts that pandas writes."""

    def classify(record: Record) -> str | None:
        if any(isinstance(v, list) and v and isinstance(v[0], dict) for v in record.values()):
            return None
        cells = [key for key, value in record.items() if not isinstance(value, list | dict)]
        return "row" if count_known(cells, mapped) > 1 else None

    tables = []
    for (_, hints), records in find_records(_as_records(document, mapped), classify).items():
        tables.append(records_table(records, name))
        tables[-1].hints = hints
    return tables


def _as_records(document: Any, mapped: Collection[str]) -> Any:
    if not isinstance(document, dict):
        return document
    with suppress(KeyError, TypeError, ValueError):
        if {"columns", "data"} <= document.keys():
            headers = list(map(str, document["columns"]))
            return [dict(zip(headers, row, strict=True)) for row in document["data"]]
        if count_known(document, mapped) > 1:
            kinds = set(map(type, document.values()))
            if kinds == {dict}:
                rows = {row: None for column in document.values() for row in column}
                return [{key: column[row] for key, column in document.items()} for row in rows]
            if kinds == {list}:
                cells = zip(*document.values(), strict=True)
                return [dict(zip(document, row, strict=True)) for row in cells]
    return document
