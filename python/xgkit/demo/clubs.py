"""The invented clubs and players of the synthetic league."""

CLUBS = (
    "Ashmere City", "Brackwater United", "Calderby Town", "Dunmarrow", "Elverwick Rovers",
    "Fennick Athletic", "Glasmoor", "Harrowfen United", "Ivelstow", "Jarrowby Wanderers",
    "Kestlemouth", "Larkhaven City", "Marrowgate", "Netherwyke Albion", "Orlesby Town",
    "Penhallick", "Quarrenden", "Ravensmoor County", "Saltcombe Harbour", "Thornwick Rangers",
    "Ullenford", "Varrow Vale", "Wexmouth Town", "Yarlington Mills", "Zennick Bay", "Aldercrag",
)  # fmt: skip

_FIRST_NAMES = (
    "Abel", "Bruno", "Caspar", "Dario", "Emil", "Femi", "Gil", "Hugo", "Idris", "Jonas", "Kofi",
    "Lasse", "Milo", "Nuno", "Oren", "Pavel", "Rémy", "Sami", "Teo",
)  # fmt: skip
_STEMS = (
    "Alv", "Bren", "Corv", "Drav", "Esk", "Falk", "Gorr", "Halv", "Isk", "Jorv", "Kald", "Lorm",
    "Merv", "Norr", "Ostr", "Prav", "Quen", "Rusk", "Selv", "Torv", "Ulm", "Vesk", "Wend",
)  # fmt: skip
_ENDINGS = (
    "ane", "elli", "ander", "oso", "ick", "etti", "ald", "inho", "ard", "ovik", "ec", "ery",
)  # fmt: skip

#: The share of a club's shots that each of its outfield players takes.
SHOT_SHARES = (0.24, 0.17, 0.14, 0.11, 0.09, 0.07, 0.06, 0.05, 0.04, 0.03)


def player_names() -> list[str]:
    """Return a different name for every player, club by club."""
    return [
        f"{_FIRST_NAMES[n % len(_FIRST_NAMES)]} {_STEMS[n % len(_STEMS)]}"
        f"{_ENDINGS[n % len(_ENDINGS)]}"
        for n in range(len(CLUBS) * len(SHOT_SHARES))
    ]
