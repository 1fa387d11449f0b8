"""Actors of Foundry VTT's `swade` system, alone or in a compendium, in either layout."""

import re
from collections.abc import Sequence

from tracker.engine.errors import BadInput
from tracker.engine.importing import Character, Reading
from tracker.engine.text import quoted
from tracker.games.savage_worlds.gear import Hand
from tracker.games.savage_worlds.importing.draft import BODY, Draft, Heading
from tracker.games.savage_worlds.importing.exported.records import Record
from tracker.games.savage_worlds.importing.finishing import check_count, finish, naming, reading
from tracker.games.savage_worlds.importing.notation import as_name, key, listed, trait
from tracker.games.savage_worlds.importing.weapons import Listing, add_weapon, fill_hands
from tracker.games.savage_worlds.sheet import Trait
from tracker.games.savage_worlds.words import ATTRIBUTES, LOCATIONS, RANKS

FORMAT = "Foundry actor"
MARKS = ('"swade"', "systems/swade", '"wild-die"', '"autoCalcToughness"', '"smarts"')
"""By which one is known even when it cannot be parsed."""

_FIGHTERS = ("character", "npc")
_FOLDER = "#[CF_tempEntity]"
_OFF_HAND = 2
"""The lowest `equipStatus` of anything equipped."""
_REACH = re.compile(r"\bReach:? \+?([0-9]{1,2})", re.I)
_NAMES_ONLY: dict[str, Heading] = {
    "hindrance": "Hindrances",
    "power": "Powers",
    **dict.fromkeys(("gear", "consumable", "armor", "shield"), "Gear"),
}
_ABILITIES = ("ability", "ancestry", "action")


def recognises(document: Record) -> bool:
    origin, numbers = document.get("_stats"), document.get("system") or document.get("data")
    if isinstance(origin, dict) and "systemId" in origin:
        return True
    attributes = numbers.get("attributes") if isinstance(numbers, dict) else None
    ours = isinstance(attributes, dict) and "smarts" in attributes
    return ours or (document.has("name", "items") and document.get("type") in _FIGHTERS)


def read(documents: Sequence[Record]) -> Reading:
    actors = _current(documents) if len(documents) > 1 else documents
    for actor in actors:
        if (system := actor.text("_stats.systemId")) not in ("", "swade"):
            raise BadInput(f"It is from Foundry’s {quoted(system)} system, not from Savage Worlds.")
        for field in ("name", "type"):
            if not actor.text(field):
                raise BadInput(f"It has a Foundry actor with no {field}.")
    fighters = [actor for actor in actors if _kind(actor) in _FIGHTERS]
    if actors and not fighters:
        kind = quoted(actors[0].text("type"))
        raise BadInput(f"Its Foundry type is {kind}; only a character or an NPC can fight.")
    check_count(len(fighters))
    others = [actor.text("name") for actor in actors if _kind(actor) not in _FIGHTERS]
    warnings = [f"Left out, as neither characters nor NPCs: {listed(others)}."] if others else []
    return reading(FORMAT, [_character(actor) for actor in fighters], warnings)


def _current(lines: Sequence[Record]) -> list[Record]:
    """A compendium is a journal: a later line with the same id replaces or deletes an actor."""
    latest = {line.text("_id") or at: line for at, line in enumerate(lines)}
    return [line for line in latest.values() if line.text("name") not in ("", _FOLDER)]


def _kind(document: Record) -> str:
    return key(document.text("type"))


def _numbers(document: Record) -> Record:
    return document.record("system" if document.has("system") else "data")


def _character(actor: Record) -> Character:
    draft = Draft(as_name(actor.text("name")))
    with naming(draft.name):
        numbers = _numbers(actor)
        actor.require("items")
        numbers.require("attributes")
        _statistics(draft, numbers)
        if draft.wild_card is None:
            draft.wild_card = _kind(actor) == "character"
        items = actor.records("items")
        for item in items:
            _item(draft, item)
        draft.parry = _parry(draft, numbers, items)
        draft.toughness = _toughness(draft, numbers)
        fill_hands(draft)
        for bearer in (actor, *items):
            _effects(draft, bearer)
        return finish(draft)


def _die(holder: Record, what: str) -> Trait:
    holder.require("die.sides")
    return trait(holder.count("die.sides"), holder.count("die.modifier"), what)


def _statistics(draft: Draft, numbers: Record) -> None:
    for name in ATTRIBUTES:
        if (given := numbers.record(f"attributes.{name}")).fields:
            draft.attributes[name] = _die(given, name.capitalize())
    new = numbers.get("pace.ground") is not None
    draft.pace = numbers.number("pace.ground" if new else "stats.speed.value")
    if sides := numbers.number("pace.running.die" if new else "stats.speed.runningDie"):
        modifier = numbers.count("pace.running.mod" if new else "stats.speed.runningMod")
        draft.set_running_die(f"d{sides}{modifier:+d}")
    draft.wild_card = numbers.flag("wildcard")
    draft.size = numbers.number("stats.size")
    draft.bennies = numbers.number("bennies.value")
    draft.wounds, draft.fatigue = numbers.count("wounds.value"), numbers.count("fatigue.value")
    rank = numbers.text("advances.rank")
    draft.set_rank({str(at): name for at, name in enumerate(RANKS)}.get(rank, rank))


def _hand(item: Record) -> Hand:
    status = _numbers(item).number("equipStatus")
    if status is None:
        return "main" if _numbers(item).flag("equipped") else "stowed"
    return "off" if status == _OFF_HAND else "main" if status > _OFF_HAND else "stowed"


def _item(draft: Draft, item: Record) -> None:
    item.require("type")
    kind, name, numbers = _kind(item), item.text("name"), _numbers(item)
    if kind == "skill":
        item.require("name")
        draft.add_skill(name, _die(numbers, quoted(name)))
    elif kind == "weapon":
        add_weapon(draft, _listing(item))
    elif kind == "armor" and _hand(item) != "stowed":
        covers = tuple(each for each in LOCATIONS if numbers.flag(f"locations.{each}"))
        draft.add_armour(name, numbers.count("armor"), covers)
        if not covers:
            draft.keep("Gear", name)
    elif kind == "shield" and _hand(item) != "stowed":
        draft.add_shield(name, numbers.count("parry"))
    elif kind == "edge" or kind in _ABILITIES:
        draft.add_edge(name, "Edges" if kind == "edge" else "Abilities")
    elif kind in _NAMES_ONLY:
        draft.keep(_NAMES_ONLY[kind], name)
    else:
        draft.unread.append(f"{name} ({item.text('type')})")


def _listing(item: Record) -> Listing:
    """Foundry's weapons have their Reach among the notes."""
    numbers = _numbers(item)
    reach = _REACH.search(numbers.text("notes"))
    damage, bonus = numbers.text("damage").rstrip(";."), numbers.text("actions.dmgMod")
    return Listing(
        item.text("name"),
        f"{damage}+{bonus}" if damage and bonus else damage,
        numbers.text("range"),
        ap=numbers.count("ap"),
        reach=int(reach[1]) if reach else 0,
        parry=numbers.count("parry"),
        rof=numbers.count("rof"),
        shots=numbers.count("shots"),
        hand=_hand(item),
        to_hit=numbers.text("actions.traitMod") or numbers.text("actions.skillMod"),
    )


def _parry(draft: Draft, numbers: Record, items: Sequence[Record]) -> int | None:
    """Unless it was typed in, the stored total is 0 or stale."""
    if numbers.flag("details.autoCalcParry") is False:
        return numbers.number("stats.parry.value")
    held = (i for i in items if _kind(i) in ("weapon", "shield") and _hand(i) != "stowed")
    gear = sum(_numbers(item).count("parry") for item in held)
    return 2 + draft.skill("fighting").half + numbers.count("stats.parry.modifier") + gear


def _toughness(draft: Draft, numbers: Record) -> int | None:
    if numbers.flag("details.autoCalcToughness") is False:
        if armour := numbers.count("stats.toughness.armor"):
            draft.set_torso_armour(armour, ("torso",) if draft.armour else BODY)
        return numbers.number("stats.toughness.value")
    vigor = draft.attributes.get("vigor", Trait(die=6))
    modifier = numbers.count("stats.toughness.modifier")
    return 2 + vigor.half + (draft.size or 0) + modifier + draft.torso_armour


def _effects(draft: Draft, bearer: Record) -> None:
    """A compendium may hold only their ids."""
    effects = bearer.get("effects")
    for effect in effects if isinstance(effects, list) else ():
        name = (effect.get("name") or effect.get("label")) if isinstance(effect, dict) else None
        draft.warn(
            "Foundry’s effects are not applied, so check the numbers that these change",
            as_name(name) if isinstance(name, str) else bearer.text("name"),
        )
