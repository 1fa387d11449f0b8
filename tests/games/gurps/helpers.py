"""Short ways to play GURPS in a test. Dice are typed as totals."""

from tests.support.play import Play, starter
from tracker.engine.play.questions import Grid
from tracker.games.gurps.game import GAME
from tracker.games.gurps.model.facts import DISTANCE
from tracker.games.gurps.model.sheet import Skill, Technique


def fighter(name, *, also=None, technique=None, weapon=None, **sheet):
    """A starter, with more skills, a technique of the first skill, or its weapon altered.

    As in the worked examples, nobody retreats unless the test says so.
    """
    found = starter(GAME, name, **sheet).change(orders={"retreat": "never"})
    old = found.sheet
    kept = [skill for skill in old.skills if skill.name not in (also or {})]
    skills = [*kept, *(Skill(name=n, level=level) for n, level in (also or {}).items())]
    trained = [
        Technique(name=n, skill=old.skills[0].name, level=v) for n, v in (technique or {}).items()
    ]
    weapons = [old.weapons[0].change(**weapon), *old.weapons[1:]] if weapon else old.weapons
    return found.with_sheet(skills=skills, techniques=[*old.techniques, *trained], weapons=weapons)


def fight(ours, theirs, *, apart=None, **settings):
    """Each side is a starter's name, a fighter, or a list of them. Ties keep that order."""

    def side(members):
        members = members if isinstance(members, list) else [members]
        return [fighter(each) if isinstance(each, str) else each for each in members]

    play = Play(GAME, side(ours), side(theirs), **settings)
    if apart is not None:
        play.set_fact(DISTANCE, apart)
    play.begin()
    if isinstance(grid := play.run.pending, Grid):
        for throw in grid.throws:
            play.roll(play.state[throw.key.who].name, "Tie", 1)
    play.apply()
    return play


def until(play, name):
    """Everyone before them does nothing."""
    for _ in range(10):
        if play.active == name:
            return play
        play.next()
    raise AssertionError(f"{name} never gets a turn")


def act(play, name, offer, chips=None, *, on=None):
    until(play, name).declare(name, offer, on)
    return pick(play, name, chips or {})


def pick(play, name, chips):
    for chip, value in chips.items():
        play.choose(name, chip, value)
    return play


def roll(play, name, what, total):
    """Returns the level that it was rolled against."""
    return play.roll(name, what, total).total


def hit(play, name, chips=None, *, on=None, offer="attack", dice=9):
    """An attack, up to the defense. Returns its level."""
    return roll(act(play, name, offer, chips, on=on), name, "Attack", dice)


def miss(play, name, chips=None, **more):
    """With an ordinary miss at any level: the GM makes it one."""
    act(play, name, more.get("offer", "attack"), chips, on=more.get("on"))
    whiff(play, name)


def whiff(play, name):
    play.modify(10 - level(play))
    play.roll(name, "Attack", 14)


def level(play):
    """Of the roll that is waiting."""
    return play.run.pending.plan.total


def defenses(play, name):
    """Each listed defense's number, or the rule that bars it."""
    options = play.question(name, "Defense").options[:-1]
    return {
        o.label: o.refusal.rule
        if o.refusal
        else int(o.detail.replace("−", "-").split(",")[0].split()[0])
        for o in options
    }


def options(play, name, chip):
    """Each option's refusal, if it has one."""
    return {o.id: o.refusal and o.refusal.rule for o in play.question(name, chip).options}


def defend(play, name, defense, dice):
    play.choose(name, "Defense", defense)
    return roll(play, name, play.run.pending.label, dice)


def undefended(play, name):
    return play.choose(name, "Defense", "No defense")


def harm(play, name, amount, kind="burn", **chips):
    play.declare(name, "gm-damage")
    pick(play, name, {"Type": kind, "Armor divisor": chips.pop("divisor", 1), **chips})
    return play.choose(name, "Damage", amount)


def tiles(play, name, *labels):
    return tuple(int(play.tile(name, label).value.replace("−", "-")) for label in labels)


def now(play, name):
    return play[name].condition


def effects(play, name):
    return [effect.label for effect in play[name].effects]


def timers(play, name):
    return [timer.what for timer in play.face(name).timers]


def sword(play, name):
    return now(play, name).gear[0]


def apart(play, one, other):
    return play.state.fact(DISTANCE, play.id(one), play.id(other))


SWORD = "Parry, Force sword"
HAND = "Parry, bare hand"
