"""Fading Suns by name. Nobody defends or resists unless a test says so, as in the examples."""

from tests.support.play import Play, starter
from tracker.engine.gm import edits
from tracker.games.fading_suns.game import GAME

PASSIVE = {"defence": "never", "resist": "never"}
TABLES = GAME.blank.tables


def gear(name, **changes):
    every = (*TABLES.weapons, *TABLES.armour, *TABLES.shields)
    return next(each for each in every if each.name == name).change(**changes)


def power(name):
    return next(each for each in TABLES.powers if each.name == name)


def cast(name, /, **sheet):
    return starter(GAME, name, **sheet).change(orders=PASSIVE)


def dummy(name="Dummy", **sheet):
    """An unarmoured Ruffian with 19 Vitality."""
    return cast("Ruffian", called=name, **{"endurance": 14, "armour": None, **sheet})


def _side(members):
    listed = members if isinstance(members, list) else [members]
    return [cast(each) if isinstance(each, str) else each for each in listed]


def set_up(ours, theirs="Ruffian", **settings):
    return Play(GAME, _side(ours), _side(theirs), **settings)


def initiative(play, *totals):
    """Type the pending grid as final totals, in roster order."""
    for throw, total in zip(play.run.pending.throws, totals, strict=True):
        play.exchange.answer(throw.key, f"={total}")
    play.confirm()
    play.apply()
    return play


def fight(ours, theirs="Ruffian", at=(15, 1), **settings):
    return initiative(set_up(ours, theirs, **settings).begin(), *at)


def midround(ours, theirs="Ruffian", others=(1,), **settings):
    """The first of ours is up at 25, past the first slot, so that no opening binds them."""
    play = fight(ours, theirs, (35, *others), **settings)
    play.next().apply()
    return play


def new_round(play, *totals):
    while play.next().waiting_for is None:
        pass
    return initiative(play, *totals)


def phase(play):
    play.apply()
    return play.state.timeline.phase


def slots(play, name):
    return [slot.phase for slot in play[name].turn.slots]


def statuses(play, name):
    return [slot.status for slot in play[name].turn.slots]


def vitality(play, name):
    return play[name].condition.vitality


def goal(play, name, offer, target=None):
    """That of the offer's first roll, which is then taken back."""
    play.declare(name, offer, target)
    assert not play.refused, play.run.refusal
    plan = play.run.pending.plan
    play.cancel()
    return plan.total


def defend(play, name, how):
    return play.choose(name, "Defence", how)


def missed(play, attacker, defender, how=None, offer="strike"):
    """An attack that fails. Returns the goal of the defence, which fails too if it is rolled."""
    play.declare(attacker, offer, defender)
    if how:
        defend(play, defender, how)
    attack = play.run.pending.key
    plan = play.exchange.trying(attack, "1").pending.plan if how else None
    play.roll(attacker, "Attack", 19)
    if how and play.waiting_for:
        play.roll(defender, how.capitalize(), 19)
    return plan and plan.total


def defence_refusal(play, name, how="dodge"):
    options = play.question(name, "Defence").options
    refusal = next(option.refusal for option in options if option.id == how)
    return refusal and refusal.rule


def edit_sheet(play, name, **sheet):
    play.apply()
    play.do(edits.correct(play[name].with_sheet(**sheet)))


def problems(fighter, **settings):
    state = GAME.blank.change(settings=GAME.blank.settings.change(**settings))
    return [problem.rule for problem in GAME.sheet_form(state, fighter).problems]
