"""A plain attack is as short as in Deluxe, and a crowd still takes one step."""

from tests.games.savage_worlds.adventure.table import cast, fight, give
from tests.games.savage_worlds.helpers import extra, hero
from tracker.engine.fight.actions import Action
from tracker.engine.gm.crowd_turn import crowd_turn, usual_orders
from tracker.games.savage_worlds.game import GAME


def with_dice(play, dice):
    rules = play.state.settings.change(real_deck=False)
    play.do(Action("Dice", lambda table: table.update(dice=dice, settings=rules)))
    return play


def test_a_players_attack_with_typed_dice_takes_three(gm):
    play = fight(hero("A").change(player=True), [extra("B"), extra("C")])
    gm.sit_down_to(with_dice(play, "mixed").fight)
    gm.inputs = 0
    gm.press("1")
    gm.enter("5 2", "6+4")
    assert (gm.dialog, gm.inputs, gm["B"].out) == (None, 3, True)


def test_a_crowd_acts_in_one_step_with_one_of_them_stunned():
    crowd = [cast("Bandit", f"Bandit {n}").change(crowd="Bandit") for n in (1, 2, 3)]
    play = with_dice(
        fight(crowd, [extra("A", toughness_adjustment=30), extra("B", toughness_adjustment=30)]),
        "rolled",
    )
    give(play, "Bandit 2", "Stunned")
    play.set("Bandit 2", fatigue=2)
    play.fight.do(
        crowd_turn("Bandits", usual_orders(GAME, play.state, play.state.active)), automatic=True
    )
    rolled = [line.what for entry in play.log for line in entry.lines if hasattr(line, "what")]
    assert (play.active, rolled.count("Stunned roll")) == ("A", 1)
    assert rolled.count("Attack") == 3 - play["Bandit 2"].condition.stunned
