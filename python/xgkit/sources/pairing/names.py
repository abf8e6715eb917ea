"""Say how alike two spellings of a team are. Likeness is evidence, never proof."""

import re
import unicodedata
from collections.abc import Callable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple


class Likeness(IntEnum):
    """How alike two names are. The values are the points that they count as evidence."""

    NONE = 0
    SHARED_WORD = 1  # Athletic Club, Ath Bilbao; but also Real Madrid, Real Betis
    CONTAINED = 3  # Wolves, Wolverhampton Wanderers; but also Dundee, Dundee United
    ABBREVIATED = 5  # Man Utd, Manchester United
    IDENTICAL = 6  # but for case, accents, spaces and punctuation


class _Name(NamedTuple):
    words: tuple[str, ...]
    letters: str
    initials: str
    fragments: frozenset[str]


def likeness(ours: str, theirs: str) -> Likeness:
    """Return how alike two names are."""
    a, b = _parse(ours), _parse(theirs)
    if ours == theirs or (a.letters and a.letters == b.letters):
        return Likeness.IDENTICAL
    if a.fragments.isdisjoint(b.fragments):
        return Likeness.NONE
    if set(a.words) & set(b.words) and _covers(a, b, _shortens) and _covers(b, a, _shortens):
        return Likeness.ABBREVIATED
    if _covers(a, b, _resembles) or _covers(b, a, _resembles):
        return Likeness.CONTAINED
    if _spells_initials(a, b) or _spells_initials(b, a):
        return Likeness.CONTAINED
    shared = any(_resembles(x, y) for x in a.words for y in b.words if min(len(x), len(y)) >= 3)
    return Likeness.SHARED_WORD if shared else Likeness.NONE


@lru_cache(maxsize=8192)
def _parse(name: str) -> _Name:
    # No club's name is this long, and the cost of comparing grows with the square of the length.
    decomposed = unicodedata.normalize("NFKD", name[:200]).casefold()
    text = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    words = tuple(re.findall(r"\d+|[^\W\d_]+", text))
    letters, initials = "".join(words), "".join(word[0] for word in words)
    fragments = {letters[start : start + 3] for start in range(len(letters))}
    return _Name(words, letters, initials, frozenset({*fragments, initials[:3]}))


def _covers(whole: _Name, part: _Name, alike: Callable[[str, str], bool]) -> bool:
    return all(any(alike(word, other) for other in whole.words) for word in part.words)


def _shortens(a: str, b: str) -> bool:
    """Return whether one word is the other, its start (Man) or its contraction (Utd)."""
    short, long = sorted((a, b), key=len)
    if len(short) < 3 or short.isdigit():
        return short == long
    remaining = iter(long)
    contracted = (short[0], short[-1]) == (long[0], long[-1]) and all(c in remaining for c in short)
    return contracted or long.startswith(short)


def _resembles(a: str, b: str) -> bool:
    if min(len(a), len(b)) < 5 or a.isdigit():
        return _shortens(a, b)
    return a[:4] == b[:4] or a.endswith(b) or b.endswith(a) or _shortens(a, b)


def _spells_initials(short: _Name, long: _Name) -> bool:
    """Return whether `short` is like QPR or Paris SG."""
    return len(long.words) >= 3 and short.letters in (
        long.initials,
        long.words[0] + long.initials[1:],
    )
