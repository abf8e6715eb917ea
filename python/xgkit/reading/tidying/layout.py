"""Work out what a sheet holds, whose layout it is, and which column is which."""

from collections.abc import Hashable, Mapping
from typing import Literal, TypeAlias

from xgkit.errors import InputError
from xgkit.reading.parsing.headers import SPELLINGS, header_key
from xgkit.reading.parsing.parsed_table import NoTableError, Sheet, listed
from xgkit.reading.providers import football_data, others, understat

Kind: TypeAlias = Literal["shots", "matches"]

_PROVIDERS = (
    football_data.adapt,
    understat.adapt,
    others.adapt_fbref,
    others.adapt_fivethirtyeight,
    others.adapt_fotmob,
    others.adapt_flat_statsbomb,
)
_ABOUT_A_SHOT = {"match_id", "home_team", "opponent", "side", "minute", "player", "x"}


def recognise(sheet: Sheet, columns: Mapping[str, str], kind: Kind | None = None) -> Kind:
    """Fill in `sheet.fields`, and return what it holds. `columns` maps our names to the user's."""
    chosen = _chosen(sheet, columns)
    sheet.mapped = set(chosen)
    as_shots = _usual(sheet, "shots", chosen)
    kind = kind or ("shots" if _holds_shots(sheet, as_shots) else "matches")
    sheet.fields = as_shots if kind == "shots" else _usual(sheet, "matches", chosen)
    if sheet.damage and (kind == "shots" or "home_team" in sheet):
        raise InputError(sheet.damage)
    if sheet.provider is None:
        any(adapt(sheet) for adapt in _PROVIDERS)
    for ours, theirs in columns.items():
        if ours not in sheet and ours in SPELLINGS[kind]:
            sheet.lack(ours, f"has no column {theirs!r} to read {ours} from")
    sheet.fields |= chosen
    if kind == "matches" and (sheet.damage or not sheet.fields.keys() & {"home_team", "away_team"}):
        sheet.lack(
            "match_id" if "xg" in as_shots else "home_team",
            "holds neither shots (which need match_id, team and xg) nor matches (which need "
            "home_team, away_team and a score)",
            NoTableError,
        )
    _refuse_twins(sheet, chosen)
    return kind


def _chosen(sheet: Sheet, columns: Mapping[str, str]) -> dict[str, Hashable]:
    """Return the user's mapping, as far as this sheet has those columns."""
    found = {
        ours: theirs if theirs in sheet.columns else sheet.headers.get(header_key(theirs))
        for ours, theirs in columns.items()
    }
    return {ours: header for ours, header in found.items() if header is not None}


def _usual(sheet: Sheet, kind: Kind, chosen: dict[str, Hashable]) -> dict[str, Hashable]:
    """Give each field the likeliest header that no other field has."""
    fields = {name: header for name, header in chosen.items() if name in SPELLINGS[kind]}
    taken = set(chosen.values())
    for name, keys in SPELLINGS[kind].items():
        exact = [name] if name in sheet.columns else []
        for header in exact + [sheet.headers[key] for key in keys if key in sheet.headers]:
            if name not in fields and header not in taken:
                fields[name] = header
                taken.add(header)
    return fields


def _holds_shots(sheet: Sheet, fields: Mapping[str, Hashable]) -> bool:
    has_shooter = bool(fields.keys() & {"side", "team", "is_home"})
    if not has_shooter and (others.has_fbref_xg(sheet) or "homexg" in sheet.headers):
        return False
    if "xg" in fields or {"x", "y"} <= fields.keys():
        return bool(fields.keys() & _ABOUT_A_SHOT)
    return has_shooter and bool(
        fields.keys() & {"minute", "chain"} or ("match_id" in fields and "home_team" not in fields)
    )


def _refuse_twins(sheet: Sheet, chosen: Mapping[str, Hashable]) -> None:
    """Refuse to choose between two columns of one name."""
    used = set(sheet.fields.values())
    for name, header in sheet.fields.items():
        twin = f"{header}.1"
        if twin in sheet.columns and twin not in used and name not in chosen and not sheet.provider:
            raise InputError(
                f"{sheet.name} has two columns for {name} ({listed([header, twin])}); "
                f'remove one, or choose: columns={{"{name}": "{twin}"}}'
            )
