"""The details of a weapon, a shield or armour, which come in any order."""

import re

from tracker.games.savage_worlds.importing.notation import RANGES
from tracker.games.savage_worlds.importing.weapons import Listing

_DICE = r"(?:1 ?- ?(?=[2-9]d))?[0-9]{0,2}d[0-9]{1,2}"
_TERMS = r"(?: ?[+-] ?(?:[0-9]{0,2}d[0-9]{1,2}|Str\b|[0-9]{1,2}\b(?! ?(?:Parry|AP|Reach|to)\b)))"
_DAMAGE = re.compile(
    rf"(?:^|[,;(] ?|\b(?:Damage|Dmg):? |/[0-9]{{1,4}} )"
    rf"((?:Str(?:ength)?\b(?! d[0-9])|{_DICE}){_TERMS}*)(?= ?(?:[,;.()]|$|damage|AP|RoF|Reach))",
    re.I,
)
STRENGTH_DAMAGE = re.compile(rf"\b(Str(?:ength)?{_TERMS}+)", re.I)
_FIGURES = re.compile(
    rf"\b(?:Range|Melee|Damage|Dmg|AP|Reach|Parry|RoF|Rate of Fire|Shots|Str(?:ength)?)\b|{_DICE}",
    re.I,
)


def figure(details: str, word: str) -> int | None:
    """ "Parry +1", "AP 2" or "+1 Parry"."""
    found = re.search(rf"\b(?:{word}):? ?([+-]? ?[0-9]{{1,4}})\b", details, re.I) or re.search(
        rf"(?:^|[ ,;(])([+-]? ?[0-9]{{1,4}})\"? (?:to )?(?:{word})\b", details, re.I
    )
    return int(found[1].replace(" ", "")) if found else None


def damage_in(details: str) -> str:
    """A clause that is nothing but damage, so that a potion's "heals 2d6" is none."""
    found = _DAMAGE.search(details)
    return found[1] if found else ""


def beyond_figures(name: str, details: str) -> str:
    """ "Axe (two hands)" for whatever else is said of a weapon, or nothing."""
    clauses = (clause.strip() for clause in re.split(r"[,;()]|\.(?![0-9])", details))
    more = [clause for clause in clauses if any(map(str.isalpha, _FIGURES.sub("", clause)))]
    return f"{name} ({', '.join(more)})" if more else ""


def listing(name: str, damage: str, details: str) -> Listing:
    ranges = RANGES.search(details)
    return Listing(
        name,
        damage,
        ranges[0] if ranges else "",
        ap=figure(details, "AP") or 0,
        reach=figure(details, "Reach") or 0,
        parry=figure(details, "Parry") or 0,
        rof=figure(details, "RoF|Rate of Fire") or 1,
        shots=figure(details, "Shots") or 0,
    )
