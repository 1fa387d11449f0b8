"""The advantages and perks that a sheet can have, as traits.toml describes them."""

from msgspec import Struct, convert

from tracker.engine.resources import read_toml
from tracker.games.gurps.model.sheet import Perk, Trait


class PerkRule(Struct, frozen=True):
    skill: str
    least: int
    rule: str
    summary: str


_LISTS = read_toml("gurps", "traits")
TRAITS = convert(_LISTS["traits"], dict[Trait, str])
LEVELLED = convert(_LISTS["levelled"], dict[str, tuple[str, str]])
PERKS = convert(_LISTS["perks"], dict[Perk, PerkRule])
