"""The worked examples of play, with their own numbers."""

import pytest

from tests.games.savage_worlds.helpers import (
    SHAKEN,
    UNHURT,
    adjacent,
    against,
    apart,
    attack,
    bandits,
    build,
    card_text,
    cast,
    control,
    deal,
    extra,
    fight,
    harm,
    health,
    next_round,
    parry,
    pending,
    picks,
    style,
    table,
    weapon,
)
from tests.support.play import itemised
from tracker.engine.display.card_view import timeline_of
from tracker.engine.gm import edits
from tracker.engine.state.moves import NOBODY
from tracker.games.savage_worlds.game import GAME
from tracker.games.savage_worlds.house.builds import Discipline
from tracker.games.savage_worlds.house.levels import active_style, levels
from tracker.games.savage_worlds.model import deck
from tracker.games.savage_worlds.rules import stats


def test_x04_levels():
    """SW-X04, SW-67, SW-71, SW-60."""
    discipline = Discipline(
        name="D", picks=picks("damage"), improved=True, improved_picks=picks("damage", "damage")
    )
    for disciplines in ([], [discipline]):
        play = fight(cast("Bao", disciplines=disciplines), extra("Foe")).declare("Bao", "stance:0")
        assert levels(play["Bao"])["damage"] == 4
    play.declare("Bao", "style:none")
    assert levels(play["Bao"]) == {"damage": 3}
    flurry = Discipline(name="D", picks=picks("flurry"))
    play = fight(
        cast("Inez", disciplines=[flurry], stances=[build("flurry", "lunge")]), extra("Foe")
    )
    assert levels(play["Inez"])["flurry"] == 1
    assert levels(play.declare("Inez", "stance:0")["Inez"])["flurry"] == 2


def test_x05_the_deal():
    """SW-X05, SW-1, SW-2, SW-46, SW-98."""
    cards = {"Mei": "4C 9D", "Shen": "5S 3H 9S", "Bandit 1": "9H", "Bao": "joker"}
    play = fight([cast("Mei"), cast("Bao")], [cast("Shen"), *bandits(2)], cards=cards)
    tokens = timeline_of(GAME, play.state).body.tokens
    assert [(t.name or play.state[t.who].name, t.figure) for t in tokens] == [
        ("Bao", "Joker"),
        ("Shen", "9♠"),
        ("Bandits", "9♥"),
        ("Mei", "9♦"),
    ]
    assert len(deck.left(play.state.timeline.discards, play.state.timeline.dealt)) == 47
    turns = [play.active, *(play.next().active for _ in range(4))]
    assert turns == ["Bao", "Shen", "Bandit 1", "Bandit 2", "Mei"]
    first = play.next().run.pending.throws[0].plan
    assert len(deck.left(first.discards, first.dealt)) == 54


def test_x06_triangle_stance_and_soak():
    """SW-X06, SW-56, SW-57, SW-59, SW-19, SW-79, SW-81."""
    play = fight(cast("Bao"), [cast("Shen"), cast("Roake")]).declare("Bao", "stance:0")
    assert play["Bao"].condition.bennies == 2
    plan = attack(play, "Bao", "10+1", 2, target="Shen")
    assert (itemised(plan)["Rock beats Scissors"], plan.total, against(plan)) == (1, 1, [7])
    damage = play.roll("Bao", "Damage", 5, 2, 1)
    assert (damage.dice, damage.total, damage.toughness) == ((8, 4, 6), 5, 5)
    assert health(play, "Shen") == (2, True)
    play.choose("Shen", "Soak", "soak").roll("Shen", "Soak roll", 5, 3)
    assert (health(play, "Shen"), play["Shen"].condition.bennies) == ((1, True), 2)
    play.next().roll("Shen", "Unshake", 5, 1)
    assert against(attack(play, "Shen", 2, 2)) == [8]
    assert against(attack(play, "Roake", 2, 2)) == [7]


def test_x07_shaken_twice():
    """SW-X07, SW-84, SW-85, SW-16."""
    play = fight(cast("Bao"), extra("Foe"))
    play.set("Bao", shaken=True)
    assert health(harm(play, "Bao", 9), "Bao") == SHAKEN
    assert health(harm(play, "Bao", 10), "Bao") == (1, True)
    assert stats.trait_roll(play["Bao"], "fighting").total == 0
    play.set("Bao", wounds=0, style=None)
    assert health(harm(play, "Bao", 9), "Bao") == (1, True)
    play.choose("Bao", "Soak", "soak").roll("Bao", "Soak roll", 4, 1)
    assert health(play, "Bao") == UNHURT


def test_x08_flurry():
    """SW-X08, SW-114, SW-7."""
    play = (
        fight(cast("Inez"), bandits(3))
        .declare("Inez", "flurry", "Bandit 1")
        .choose("Inez", "Dice", 3)
    )
    play.choose("Inez", "Second target", "Bandit 2").choose("Inez", "Third target", "Bandit 3")
    plan = play.roll("Inez", "Attack", 9, 7, 2, "6+2")
    assert [score.total for score in plan.scores(plan.read("9 7 2 6+2"))] == [6, 4, 5]
    play.roll("Inez", "Damage", 4, 3)
    play.roll("Inez", "Damage", "6+2", 2)
    assert [health(play, f"Bandit {n}") for n in (1, 2, 3)] == [SHAKEN, UNHURT, "out"]
    assert play.choose("Inez", "Several strikes", ["flurry", "rapid"]).refused == "SW-114"


def test_x09_combo_and_retaliation():
    """SW-X09, SW-110, SW-76, SW-90, SW-78, SW-33."""
    play = fight(cast("Inez"), cast("Roake")).declare("Inez", "attack")
    play.choose("Inez", "Other actions", ["agility-trick"])
    assert play.roll("Inez", "Trick", 7, 2).total == -1
    play.roll("Roake", "Resistance", 3, 4)
    plan = play.roll("Inez", "Attack", 6, 1)
    assert (plan.total, against(plan)) == (-1, [5])
    play.roll("Inez", "Damage", 5, 3)
    plan = play.roll("Roake", "Free attack", "8+1", 3)
    assert (plan.total, against(plan)) == (-1, [8])
    play.roll("Roake", "Damage", 4, 3)
    assert (health(play, "Inez"), health(play, "Roake"), parry(play, "Roake")) == (
        SHAKEN,
        UNHURT,
        5,
    )
    assert (play.active, parry(play, "Roake")) == ("Roake", 7)


def test_x10_unerring():
    """SW-X10, SW-106, SW-121."""
    play = fight(cast("Mei"), cast("Shen")).declare("Mei", "stance:0")
    assert against(attack(play, "Mei", 5, 3)) == [8]
    play.roll("Mei", "Damage", "6+3", 2)
    assert health(play, "Shen") == SHAKEN
    assert not play.asked("Shen", "Riposte")


def test_x10_riposte():
    """SW-X10, SW-118, SW-111."""
    play = fight(cast("Mei"), cast("Shen")).declare("Mei", "stance:0")
    play.set("Mei", wounds=2)
    attack(play, "Mei", 3, 2)
    plan = play.roll("Shen", "Free attack", 8, 2)
    assert itemised(plan) == {
        "Fighting d10": 0,
        "Reactive Attack": -2,
        "Scissors beats Paper": 1,
        "Defence": -1,
    }
    assert against(plan) == [6]
    play.roll("Shen", "Damage", 1, 1)
    assert play.refusals("Shen", "free:riposte") == ["SW-78"]


def test_x11_accuracy():
    """SW-X11, SW-107."""
    play = fight(cast("Shen"), cast("Roake"))
    attack(play, "Shen", "10+2", 4)
    assert play.roll("Shen", "Damage", 3, 2, 3).toughness == 7
    assert health(play, "Roake") == SHAKEN
    assert play.run.done


def test_x12_secret_technique():
    """SW-X12, SW-62, SW-73, SW-58, SW-86, SW-100, SW-102, SW-109."""
    play = fight(cast("Oru"), cast("Roake"), cards={"Oru": "joker"}, squared_off=False)
    play.set("Roake", style=0)
    assert attack(play, "Oru", 7, 2).total == 4
    play.choose("Oru", "Knocked into something solid", True)
    damage = play.roll("Oru", "Damage", 2, 3, 4, 3)
    assert (damage.dice, damage.total, damage.toughness) == ((8, 6, 10, 6), 5, 9)
    assert health(play, "Roake") == (2, True)
    assert pending(play).total == 2
    play.choose("Oru", "Opportunist", "decline").next().roll("Roake", "Unshake", 2, 2)
    next_round(play, "Roake").roll("Roake", "Unshake", 2, 2)
    assert stats.trait_roll(play["Oru"], "fighting").total == 0
    assert levels(play["Oru"])["damage"] == 3
    assert play.next().active == "Oru"
    assert "damage" not in levels(play["Oru"])


@pytest.mark.parametrize(("count", "bonus"), [(4, 1), (7, 2)])
def test_x13_gang_up(count, bonus):
    """SW-X13, SW-23, SW-93, SW-25."""
    play = fight(bandits(count), cast("Mei"))
    adjacent(play, "Mei", *(f"Bandit {n + 1}" for n in range(count)))
    assert attack(play, "Bandit 1", 3, offer="wild-attack").total == bonus + 2
    assert play.roll("Bandit 1", "Damage", 1, 2).total == 2
    assert (health(play, "Mei"), parry(play, "Bandit 1")) == (SHAKEN, 3)
    play.set("Mei", shaken=False)
    assert parry(next_round(play), "Bandit 1") == 5


def test_x14_bleeding_out():
    """SW-X14, SW-20, SW-21, SW-71."""
    play = fight(extra("Foe"), [cast("Shen", bennies=0), extra("Friend")])
    play.set("Shen", wounds=2)
    assert harm(play, "Shen", 13).roll("Shen", "Incapacitation", 5, 2).total == -3
    play.roll("Shen", "Injury", 3, 4)
    assert play.face("Shen").fallen == "Bleeding Out · Guts injury, permanent"
    assert active_style(play["Shen"]) is None
    play.next().next().roll("Shen", "Bleeding Out", "6+1", 3)
    assert play["Shen"].condition.bleeding_out
    assert not play.asked("Shen", "Card")
    deal(play).next().next().roll("Shen", "Bleeding Out", 4, 2)
    assert play["Shen"].condition.dead


def test_x15_ambush():
    """SW-X15, SW-5, SW-24, SW-13, SW-71."""
    play = table(cast("Mei"), cast("Bandit", weapons=[weapon("Bow")]))
    control(play, "ambush").choose(NOBODY, "Ambushers", "Side 2")
    play.begin().roll("Mei", "Notice", 2, 3)
    assert (play.active, play["Mei"].condition.card) == ("Bandit", None)
    assert play.refusals("Mei", "style:0") == ["SW-55"]
    play.declare("Bandit", "shoot").choose("Mei", "Distance", 20).choose("Bandit", "The Drop", True)
    assert play.roll("Bandit", "Attack", 3).total == 2
    assert play.roll("Bandit", "Damage", 2, 3).total == 4
    assert (health(play, "Mei"), active_style(play["Mei"])) == ((1, True), None)
    assert active_style(next_round(play)["Mei"]).name == "Choy Li Fut"


def test_x16_withdrawing():
    """SW-X16, SW-37, SW-120, SW-124."""
    play = fight(cast("Student"), bandits(3))
    adjacent(play, "Student", "Bandit 1", "Bandit 2", "Bandit 3")
    play.set("Bandit 3", shaken=True)
    play.declare("Student", "withdraw").roll("Student", "Evasion", 4)
    assert play.roll("Bandit 2", "Free attack", 3).total == 2
    assert play.run.done
    assert len(play.asked("Student", "Evade")) == 1
    assert "Evade spent" in card_text(play, "Student")
    assert play.state.engaged_with(play.id("Student")) == []
    assert (play.active, health(play, "Student")) == ("Student", UNHURT)


def test_x17_hold():
    """SW-X17, SW-4."""
    play = fight([cast("Inez"), extra("Last")], cast("Ogre"), first=["Inez", "Ogre"])
    play.declare("Inez", "hold").declare("Inez", "go").roll("Inez", "Agility", 3, 2)
    play.roll("Ogre", "Agility", 5)
    assert play.active == "Ogre"
    attack(play, "Ogre", "6+3", target="Inez")
    play.roll("Ogre", "Damage", 4, 3)
    assert (health(play, "Inez"), play["Inez"].condition.hold) == (SHAKEN, False)
    assert play.active == "Last"
    assert play.next().state.round == 2


def test_x18_test_of_will_and_push():
    """SW-X18, SW-34, SW-32, SW-36, SW-16."""
    play = fight(cast("Roake"), cast("Bandit"))
    play.set("Bandit", shaken=True)
    play.declare("Roake", "intimidation").roll("Roake", "Intimidation", 7, 1)
    play.roll("Bandit", "Resistance", 2)
    assert health(play, "Bandit") == SHAKEN
    play.next().roll("Bandit", "Unshake", 1)
    assert next_round(play).declare("Roake", "push").roll("Roake", "Push", 3, 2).total == 2
    play.roll("Bandit", "Resistance", 4)
    play.choose("Roake", "Push result", "prone")
    assert (parry(play, "Bandit"), play["Roake"].effects) == (3, ())


def test_x19_stances_and_cleave():
    """SW-X19, SW-72, SW-83, SW-77."""
    stances = [*cast("Bao").sheet.stances, build("tough", "tough", "soak")]
    play = fight(cast("Bao", styles=[style("cleave")], stances=stances), bandits(3))
    adjacent(play, "Bao", "Bandit 1", "Bandit 2", "Bandit 3")
    assert play.declare("Bao", "stance:0").refusals("Bao", "stance:1") == ["SW-72"]
    attack(play, "Bao", 6, 2, target="Bandit 1")
    play.roll("Bao", "Damage", 4, 3)
    play.roll("Bao", "Free attack", 5, 1)
    play.roll("Bao", "Damage", 6, 2)
    assert [health(play, f"Bandit {n}") for n in (1, 2, 3)] == ["out", "out", UNHURT]
    assert play.refusals("Bao", "free:cleave") == ["SW-77"]
    next_round(play).declare("Bao", "stance:1")
    assert (play["Bao"].condition.bennies, play.tile("Bao", "Toughness").value) == (2, "8")


def test_x20_automatic_fire():
    """SW-X20, SW-131."""
    inez = cast("Inez", shooting=8, weapons=[weapon("Submachine gun")])
    play = fight(inez, [cast("Bandit"), cast("Ogre")])
    play.do(edits.set_value(play["Inez"], "condition", "weapons.0.shots", 14))
    apart(play, "Inez", "Bandit", 10)
    apart(play, "Inez", "Ogre", 20)
    play.declare("Inez", "shoot", "Bandit").choose("Inez", "Dice", "3").choose(
        "Inez", "Third target", "Ogre"
    )
    plan = play.roll("Inez", "Attack", 6, 3, 7, "6+4")
    assert [score.total for score in plan.scores(plan.read("6 3 7 10"))] == [4, 8, 3]
    assert play.roll("Inez", "Damage", 2, 3).toughness == 5
    assert health(play, "Bandit") == SHAKEN
    play.roll("Inez", "Damage", 1, 2, 2)
    assert (health(play, "Bandit"), health(play, "Ogre")) == ("out", UNHURT)
    assert play["Inez"].condition.weapons[0].shots == 5
    next_round(play).declare("Inez", "shoot").choose("Ogre", "Distance", 10)
    assert play.choose("Inez", "Dice", "2").refused == "SW-131"
    assert play.choose("Inez", "Dice", "1").roll("Inez", "Attack", 2, 2).total == 0
    assert play["Inez"].condition.weapons[0].shots == 4
