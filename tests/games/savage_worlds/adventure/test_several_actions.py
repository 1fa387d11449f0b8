"""Up to three actions, with repeats, running and free draws (SA-9)."""

from tests.games.savage_worlds.adventure.table import cast, fight
from tests.games.savage_worlds.helpers import adjacent, attack, extra, health, hero, pending, weapon
from tests.support.play import itemised

THRICE = ("second-attack", "third-attack")


def facing(fighter, foe=None):
    foe = foe or extra("B")
    play = fight(fighter, foe)
    adjacent(play, fighter.name, foe.name)
    return play


def test_x01_three_actions():
    """SA-X01, SA-9."""
    play = facing(cast("Bao"), cast("Bandit")).declare("Bao", "attack")
    assert play.choose("Bao", "Other actions", (*THRICE, "push")).refused == "SA-9"
    play.choose("Bao", "Other actions", THRICE)
    assert play.roll("Bao", "Attack", 9, 2).total == -3
    play.roll("Bao", "Damage", 4, 2)
    assert health(play, "Bandit") == (0, True)
    assert play.roll("Bao", "Second attack", 5, 3).total == -3
    play.roll("Bao", "Third attack", 8, 1)
    play.roll("Bao", "Damage", 3, 3)
    assert health(play, "Bandit") == "out"


def test_any_action_may_be_repeated():
    play = facing(extra("A")).declare("A", "push").choose("A", "Other actions", ["Push again"])
    assert itemised(pending(play))["Multi-action penalty"] == -2


def test_running_is_no_action_but_costs_2():
    play = facing(extra("A")).declare("A", "attack").choose("A", "Other actions", (*THRICE, "run"))
    assert play.choose("A", "First roll", "attack").roll("A", "Attack", 2).total == -6
    play.cancel()
    play.declare("A", "run").roll("A", "Running", 3)
    assert (play.refusals("A", "run"), play.declare("A", "defend").refused) == (["SW-11"], "SA-9")
    play.cancel()
    assert attack(play, "A", 2).total == -2


def test_the_shaken_may_run_and_do_no_more():
    play = facing(extra("A"))
    play.set("A", shaken=True)
    assert (play.refusals("A", "run"), play.refusals("A", "attack")) == ([], ["SW-17"])
    assert not play.declare("A", "run").asked("A", "Other actions")


def test_two_draws_are_free_and_a_third_is_an_action():
    play = facing(extra("A", weapons=[weapon("Club", "stowed") for _ in range(3)]))
    play.declare("A", "attack").choose("A", "Weapon", "weapon-0")
    assert "Multi-action penalty" not in itemised(pending(play))
    play.cancel()
    play.declare("A", "draw").declare("A", "draw")
    play.declare("A", "attack").choose("A", "Weapon", "weapon-2")
    assert itemised(pending(play))["Multi-action penalty"] == -2


def test_only_one_action_is_limited():
    play = facing(hero("A", edges=["frenzy", "sweep"])).declare("A", "frenzy")
    play.choose("A", "Other actions", ["second-attack"])
    assert play.choose("A", "Second attack: several strikes", ["sweep"]).refused == "SA-9"
