"""Fights of starters, begun with chosen Initiatives."""

from tests.support.play import Play, starter
from tracker.engine.gm import edits
from tracker.engine.play.questions import Amount
from tracker.engine.state.moves import NOBODY
from tracker.engine.views.card import Boxes, Chip
from tracker.games.world_of_darkness.game import GAME
from tracker.games.world_of_darkness.model.facts import DISTANCE
from tracker.games.world_of_darkness.model.gear import carried

WEAPONS = {weapon.name: weapon for weapon in GAME.blank.tables.weapons}
ARMOUR = {armour.name: armour for armour in GAME.blank.tables.armour}


def weapon(name, place="main", **changes):
    return carried(WEAPONS[name], place).change(**changes)


def one(name, called=None, *, player=False, **sheet):
    return starter(GAME, name, called=called, **sheet).change(player=player)


def _side(members):
    members = members if isinstance(members, list) else [members]
    return [one(member) if isinstance(member, str) else member for member in members]


def setup(ours, theirs, *, yards=2, **settings):
    """A Lookout stands far off on the second side, so that a fall does not end the fight."""
    play = Play(GAME, _side(ours), [*_side(theirs), one("Thug", "Lookout")], **settings)
    play.set_fact(DISTANCE, yards)
    for other in play.state.combatants[:-1]:
        play.set_fact(DISTANCE, 50, other.name, "Lookout")
    return play


def begin(play, **initiative):
    """Those not named go in the order listed, from 30 down, and the Lookout last."""
    play.begin()
    for at, fighter in enumerate(play.state.combatants):
        usual = -9 if fighter.name == "Lookout" else 30 - 3 * at
        play.roll(fighter.name, "Initiative", f"={initiative.get(fighter.name, usual)}")
    play.apply()
    return play


def fight(ours, theirs, *, initiative=None, **more):
    return begin(setup(ours, theirs, **more), **(initiative or {}))


def roll(play, *faces):
    """Type the pending roll, and return its pool. A lone number is the successes."""
    name, what = play.waiting_for or ("", f"nothing; refused by {play.refused}")
    return play.roll(name, what, *(faces if len(faces) > 1 else [f"={faces[0]}"])).total


def act(play, name, offer, target, *successes, **chips):
    """Declare, set the actor's chips, and roll. Returns the pool, or the list of them."""
    play.declare(name, offer, target)
    for what, value in chips.items():
        play.choose(name, what.replace("_", " "), value)
    pools = [roll(play, each) for each in successes]
    return pools[0] if len(pools) == 1 else pools


def until(play, name):
    """Everyone passes until that fighter is up."""
    for _ in range(20):
        if play.active == name:
            return play
        play.next()
    raise AssertionError(f"{name} never comes up")


def next_turn(play):
    play.apply()
    turn = play.state.round
    while play.state.round == turn:
        play.next().apply()
    return play


def track(play, name):
    now = play[name].condition
    counts = zip((now.aggravated, now.lethal, now.bashing), "ALB", strict=True)
    return " ".join(f"{count}{kind}" for count, kind in counts if count)


def harm(play, name, amount, kind):
    play.declare(name, "gm-damage").choose(name, "Kind", kind).choose(name, "Damage", amount)


def set_turn(play, name, **fields):
    play.apply()
    play.set(name, turn=play[name].turn.change(**fields))


def edit(play, name, **sheet):
    play.apply()
    play.do(edits.correct(play[name].with_sheet(**sheet)))


def chips(play, name):
    return [part.label for row in play.face(name).rows for part in row if isinstance(part, Chip)]


def wound_penalty(play, name):
    parts = (part for row in play.face(name).rows for part in row)
    return next(part.text for part in parts if isinstance(part, Boxes))


def timers(play, name):
    return {timer.what: timer.until for timer in play.face(name).timers}


def rounds(play, name):
    return [gear.rounds for gear in play[name].condition.gear]


def places(play, name):
    return [gear.place for gear in play[name].condition.gear]


def defenses_met(play, attackers, target, **choices):
    """Each attacks and misses. The choices are the target's, made at every attack."""
    met = []
    for name in attackers:
        play.declare(name, "attack", target)
        for what, value in choices.items():
            if play.asked(target, what.replace("_", " ")):
                play.choose(target, what.replace("_", " "), value)
        met.append(6 - roll(play, 0))
    return met


def gang(count):
    """Thugs, each with a pool of 6."""
    names = [f"T{n}" for n in range(1, count + 1)]
    return names, [one("Thug", name) for name in names]


def grappling(holder, victim, **more):
    """Turn 2 begins with the first of the two holding the second."""
    play = fight(holder, victim, **more)
    first, second = (fighter.name for fighter in play.state.combatants[:2])
    act(play, first, "grab", second, 1)
    return next_turn(play)


def row(name, **changes):
    """A bundled power or feature."""
    tables = GAME.blank.tables
    return next(r for r in (*tables.powers, *tables.features) if r.name == name).change(**changes)


def hazard(play, name, *victims, amount=None):
    play.declare(NOBODY, "hazard").choose(NOBODY, "Hazard", name)
    play.choose(NOBODY, "Caught", victims)
    if amount is not None:
        chip = next(q for q in play.questions() if isinstance(q, Amount) and q.key.who == NOBODY)
        play.choose(NOBODY, chip.label, amount)
    return play


def effects(play, name):
    return [effect.label for effect in play[name].effects]


def results(play):
    return [text for entry in play.log for text in entry.results]
