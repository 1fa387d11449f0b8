"""Small characters in each format, and ways to look at what was read from them."""

import json
from pathlib import Path

from tests.support.play import Play, starter
from tracker.engine.gm import editions
from tracker.engine.state.modifiers import total
from tracker.forecast.automatic import play
from tracker.games.savage_worlds.game import GAME
from tracker.games.savage_worlds.model.words import ATTRIBUTES
from tracker.games.savage_worlds.rules import stats


def fixture(name):
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


WARDEN, CRAB = fixture("ferry-warden.txt"), fixture("weir-crab.txt")
SCOUT, KEEPER = fixture("savaged-us.json"), fixture("foundry.json")


def read(source, edition=""):
    text = source if isinstance(source, str) else json.dumps(source)
    return GAME.setup.read_characters(editions.blank(GAME, edition), text)


def fighters(source, edition=""):
    return [each.combatant for each in read(source, edition).characters]


def fighter(source, edition=""):
    [only] = fighters(source, edition)
    return only


def warnings(source):
    reading = read(source)
    return "\n".join([*reading.warnings, *(w for c in reading.characters for w in c.warnings)])


def attributes(fighter):
    return dice(fighter, *ATTRIBUTES)


def dice(fighter, *traits):
    return " ".join(fighter.sheet.trait(name).text for name in traits)


def figures(fighter):
    """Pace, Parry and Toughness as the card shows them."""
    return stats.pace(fighter), total(stats.parry(fighter)), stats.toughness_text(fighter)


def adjustments(fighter):
    return fighter.sheet.parry_adjustment, fighter.sheet.toughness_adjustment


def armour(fighter):
    return [total(stats.armour(fighter, at)) for at in ("head", "torso", "arms", "legs")]


def weapons(fighter):
    return {weapon.name: weapon.text for weapon in fighter.sheet.weapons}


def hands(fighter):
    return {each.name: each.hand for each in fighter.sheet.weapons if each.hand != "stowed"}


def fight_a_bandit(fighter, steps=None):
    fight = Play(GAME, fighter, starter(GAME, "Bandit")).fight
    play(fight, steps)
    assert not list(GAME.validate(fight.state))
    return fight.state
