"""The JSON export of Savaged.us."""

from collections.abc import Sequence

from tracker.engine.errors import BadInput
from tracker.engine.importing import Character, Reading
from tracker.games.savage_worlds.gear import Hand
from tracker.games.savage_worlds.importing.draft import Draft, Heading
from tracker.games.savage_worlds.importing.exported.records import Record
from tracker.games.savage_worlds.importing.finishing import check_count, finish, naming, reading
from tracker.games.savage_worlds.importing.notation import as_name, key, read_trait, trait
from tracker.games.savage_worlds.importing.weapons import Listing, add_weapon, fill_hands
from tracker.games.savage_worlds.words import ATTRIBUTES, LOCATIONS

FORMAT = "Savaged.us export"
MARKS = (
    '"toughnessTotal"',
    '"parryTotal"',
    '"dieValue"',
    '"usesRippersReason"',
    '"attribute_assignments"',
    '"skill_assignments"',
)
"""By which one is known even when it cannot be parsed."""

_NAMES_ONLY: dict[str, Heading] = {
    "hindrances": "Hindrances",
    "abilities": "Abilities",
    "powers": "Powers",
    "gear": "Gear",
}


def recognises(document: Record) -> bool:
    totals = any(map(document.has, ("toughnessTotal", "parryTotal")))
    return (totals and any(map(document.has, ("attributes", "paceTotal")))) or _is_backup(document)


def _is_backup(document: Record) -> bool:
    return document.has("attribute_assignments") or document.has("skill_assignments")


def read(documents: Sequence[Record]) -> Reading:
    characters: list[Character] = []
    waiting = list(reversed(documents))
    while waiting:
        check_count(len(characters) + len(waiting))
        export = waiting.pop()
        if _is_backup(export) and not export.has("toughnessTotal"):
            raise BadInput(
                "It is a Savaged.us backup, which only that site can read. "
                "Export the character as JSON there, and import that."
            )
        name = as_name(export.text("name"))
        with naming(name or "Unnamed"):
            characters.append(finish(_draft(export, name)))
            waiting += reversed(export.records("alliedExtras"))
    return reading(FORMAT, characters)


def _draft(export: Record, name: str) -> Draft:
    export.require("attributes", "toughnessTotal")
    draft = Draft(
        name or "Unnamed",
        wild_card=export.flag("wildcard"),
        size=export.number("size"),
        pace=export.number("paceTotal"),
        bennies=export.number("bennies"),
        wounds=export.count("wounds"),
        fatigue=export.count("fatigue"),
        parry=export.number("parryTotal"),
        toughness=export.number("toughnessTotal"),
    )
    if not name:
        draft.warn("It has no name")
    draft.set_rank(export.text("rankName"))
    if running_die := export.text("runningDie"):
        draft.set_running_die(running_die)
    _traits(draft, export)
    _names(draft, export)
    _armour(draft, export)
    _shields(draft, export)
    for weapon in export.records("weapons"):
        _weapon(draft, weapon)
    fill_hands(draft)
    return draft


def _traits(draft: Draft, export: Record) -> None:
    """An attribute's `value` can omit its modifier, and a skill's `mod` can."""
    by_name = {key(each.text("name")): each for each in export.records("attributes")}
    for name in ATTRIBUTES:
        if given := by_name.get(name):
            given.require("dieValue")
            sides, modifier = given.count("dieValue"), given.count("mod")
            draft.attributes[name] = trait(sides, modifier, name.capitalize())
    for skill in export.records("skills"):
        skill.require("name", "value")
        draft.add_skill(skill.text("name"), read_trait(skill.text("value"), skill.place("value")))


def _names(draft: Draft, export: Record) -> None:
    for edge in export.records("edges"):
        draft.add_edge(edge.text("name"))
    for field, heading in _NAMES_ONLY.items():
        for each in export.records(field):
            draft.keep(heading, each.text("name"))
    for background in export.records("abs"):
        for power in background.records("powers"):
            draft.keep("Powers", power.text("name"))


def _armour(draft: Draft, export: Record) -> None:
    """The entry "(Unarmored)" is natural armour, which adds to whatever is worn."""
    pieces = export.records("armor")
    skin = [piece for piece in pieces if key(piece.text("name")) == "unarmored"]
    natural = skin[0].count("armor") if skin else 0
    draft.add_armour("Natural armour", natural, LOCATIONS)
    for piece in (each for each in pieces if each not in skin and not each.flag("isShield")):
        if piece.flag("equipped"):
            covers = tuple(each for each in LOCATIONS if piece.flag(f"covers{each.capitalize()}"))
            draft.add_armour(piece.text("name"), piece.count("armor") + natural, covers)
        else:
            draft.keep("Gear", piece.text("name"))
    if (torso := export.number("armorValue")) is not None:
        draft.set_torso_armour(torso, ("torso",))


def _shields(draft: Draft, export: Record) -> None:
    for shield in export.records("shields"):
        if shield.flag("equipped"):
            draft.add_shield(shield.text("name"), shield.count("parry"))
        else:
            draft.keep("Gear", shield.text("name"))


def _weapon(draft: Draft, weapon: Record) -> None:
    if weapon.text("notes").startswith("Power"):
        draft.keep("Powers", weapon.text("name"))
        return
    profiles, active = weapon.records("profiles"), weapon.count("activeProfile")
    profile = profiles[active] if 0 <= active < len(profiles) else Record({})
    hand: Hand = "off" if weapon.text("equippedAs") == "secondary" else "main"
    listing = Listing(
        weapon.text("name"),
        weapon.text("damage"),
        weapon.text("range"),
        ap=weapon.count("ap"),
        reach=weapon.count("reach"),
        parry=profile.count("parry_modifier"),
        to_hit=profile.text("toHitMod"),
        rof=weapon.count("rof"),
        shots=weapon.count("shots"),
        hand=hand if weapon.flag("equipped") else "stowed",
    )
    add_weapon(draft, listing)
