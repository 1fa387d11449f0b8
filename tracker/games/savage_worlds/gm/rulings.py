"""What the GM does by hand: damage and healing."""

from tracker.engine.play.questions import Option, named_options
from tracker.engine.text import capital
from tracker.games.savage_worlds.abilities import results
from tracker.games.savage_worlds.attack import free_attacks
from tracker.games.savage_worlds.model.gear import MAX_BONUS
from tracker.games.savage_worlds.model.sheet import MAX_WOUNDS, Blow, Table
from tracker.games.savage_worlds.model.words import LOCATIONS, SOURCES, Location
from tracker.games.savage_worlds.rules import injury, protection, stats


def harm(table: Table, who: str) -> None:
    fighter, tick = table[who], protection.asking(table, None)
    tags: tuple[str, ...] = ()
    if protection.depends_on_source(fighter):  # SP-21
        kinds = [Option(id, capital(label)) for id, label in SOURCES.items()]
        tags = table.several(who, "dealt-by", "Dealt by", kinds, rule="SP-21")
    location: Location = "torso"
    ap, ranged = 0, False
    if fighter.sheet.armour or fighter.sheet.shield or stats.armour(fighter, tags=tags, tick=tick):
        options = named_options(LOCATIONS)
        chosen = table.option(who, "location", "Location", options, rule="SW-15", advanced=True)
        location = next(each for each in LOCATIONS if each == chosen)
        ap = table.amount(who, "ap", "AP", 0, MAX_BONUS, 0, rule="SW-15", advanced=True)
        ranged = bool(fighter.sheet.shield) and table.toggle(who, "ranged", "Ranged", advanced=True)
    toughness = stats.toughness(fighter, location, ap, ranged=ranged, tags=tags, tick=tick)
    protection.of(fighter, tags, tick)  # Its ticks are on show while the damage is typed.
    damage = table.amount(who, "damage", "Damage", 0, 999, rule="SW-16", aces=True)
    blow = Blow(kind="damage", amount=damage, toughness=toughness, tags=tags)
    free_attacks.follow(table, injury.suffer(table, who, blow))


def heal(table: Table, who: str) -> None:
    healed = table.amount(who, "healing", "Healing", 1, MAX_WOUNDS, unit="wounds", rule="SW-18")
    results.heal(table, who, healed)
