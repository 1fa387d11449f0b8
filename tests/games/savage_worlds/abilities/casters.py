"""A caster and her powers. Her rolls are typed as the skill's die and then the Wild Die."""

from tests.games.savage_worlds.helpers import TABLES, hero
from tracker.engine.state.pools import own_pools


def power(name, /, **changes):
    return next(each for each in TABLES.powers if each.name == name).change(**changes)


def mage(*powers, name="Ilsa", points=15, **sheet):
    """Ilsa of the worked examples: Parry 2, Toughness 5, and no bennies to Soak with."""
    usual = {"agility": 6, "smarts": 8, "strength": 4, "fighting": {}, "bennies": 0}
    return hero(
        name,
        arcane={"name": "Spellcasting", "die": 8},
        powers=[power(each) if isinstance(each, str) else each for each in powers],
        pools=[TABLES.pools[0].change(most=points)],
        **usual | sheet,
    )


def offer_of(play, name, by="Ilsa"):
    return f"power:{[each.name for each in play[by].sheet.powers].index(name)}"


def declare(play, name, *targets, by="Ilsa", **chips):
    play.declare(by, offer_of(play, name, by))
    for label, value in chips.items():
        play.choose(by, next(q.label for q in play.questions() if q.label.startswith(label)), value)
    if play.asked(by, "Caught"):
        return play.choose(by, "Caught", targets)
    label = "On" if play.asked(by, "On") else "Target"
    return play.choose(by, label, targets[0]) if targets and targets != (by,) else play


def casts(play, name, *targets, roll="5 2", by="Ilsa", **chips):
    """Returns the plan of the casting roll."""
    return declare(play, name, *targets, by=by, **chips).roll(by, "Spellcasting", roll)


RAISE = "8+1 2"


def points(play, name="Ilsa"):
    return own_pools(play[name])[0].left


def effects(play, name):
    return [effect.label for effect in play[name].effects]


def results(play):
    return [text for entry in play.run.log for text in entry.results]
