"""What the GM does by hand: damage and healing."""

from tracker.engine.play.questions import named_options
from tracker.games.savage_worlds.abilities import results
from tracker.games.savage_worlds.attack import free_attacks
from tracker.games.savage_worlds.model.gear import MAX_BONUS
from tracker.games.savage_worlds.model.sheet import MAX_WOUNDS, Blow, Table
from tracker.games.savage_worlds.model.words import LOCATIONS
from tracker.games.savage_worlds.rules import injury, stats


def harm(table: Table, who: str) -> None:
    fighter, toughness = table[who], stats.toughness(table[who])
    if fighter.sheet.armour or fighter.sheet.shield or stats.armour(fighter):
        options = named_options(LOCATIONS)
        chosen = table.option(who, "location", "Location", options, rule="SW-15", advanced=True)
        location = next(each for each in LOCATIONS if each == chosen)
        ap = table.amount(who, "ap", "AP", 0, MAX_BONUS, 0, rule="SW-15", advanced=True)
        ranged = bool(fighter.sheet.shield) and table.toggle(who, "ranged", "Ranged", advanced=True)
        toughness = stats.toughness(fighter, location, ap, ranged=ranged)
    damage = table.amount(who, "damage", "Damage", 0, 999, rule="SW-16", aces=True)
    blow = Blow(kind="damage", amount=damage, toughness=toughness)
    free_attacks.follow(table, injury.suffer(table, who, blow))


def heal(table: Table, who: str) -> None:
    healed = table.amount(who, "healing", "Healing", 1, MAX_WOUNDS, unit="wounds", rule="SW-18")
    results.heal(table, who, healed)
