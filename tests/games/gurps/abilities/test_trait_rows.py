"""Each bundled trait changes an outcome as its line of the Trait table says."""

import pytest

from tests.games.gurps.abilities import body_cases
from tests.games.gurps.abilities import test_features as probes
from tests.games.gurps.helpers import act, effects, fight, fighter, harm, hit, now, undefended
from tracker.engine.resources import read_toml
from tracker.games.gurps.game import GAME
from tracker.games.gurps.rules import stats

ROWS = {row.name: row for row in (*GAME.blank.tables.features, *GAME.blank.tables.powers)}
STATS = probes.STATS


def ticked(words):
    def to_hit(features):
        play = act(
            fight(probes.tam(features), "Thug"), "Tam", "attack", {words: True} if features else {}
        )
        return play.run.pending.plan.total

    return to_hit


def bane_injury(features):
    play = harm(fight("Ilyra", probes.thug(features)), "Thug", 1)
    return 10 - now(play.choose("Thug", "Its bane", True) if features else play, "Thug").hp


ADDS = {  # At level 2, if it has levels.
    "Damage Resistance": {STATS["dr"]: 2},
    "Hard to Kill": {STATS["death"]: 2},
    "Hard to Subdue": {STATS["consciousness"]: 2},
    "Fit": {STATS["knockdown"]: 1},
    "Very Fit": {STATS["death"]: 2},
    "Unfit": {STATS["ht"]: -1},
    "Low Pain Threshold": {STATS["knockdown"]: -4},
    "Perfect Balance": {STATS["acrobatics"]: 1, STATS["balance"]: 4 + 1},
    "Striking ST": {STATS["striking-st"]: 2},
    "Slippery": {STATS["break-free"]: 2},
    "Higher Purpose": {ticked("For their cause"): 1},
    "Blindness": {probes.to_hit: -6, STATS["parry"]: -3},
    "One Eye": {probes.to_hit: -1, probes.juno(probes.to_hit): -3},
    "Reluctant Killer": {ticked("Deadly, at a face in view"): -4},
    **{f"Vulnerability (×{times})": {bane_injury: times - 1} for times in (2, 3, 4)},
}
REMINDERS = ("Night Vision", "Flight")


@pytest.mark.parametrize(
    "name", [row["name"] for row in read_toml("gurps", "abilities/traits")["features"]]
)
def test_a_trait_changes_an_outcome(name):
    """GP-26."""
    row = ROWS[name].change(level=min(ROWS[name].most_level, 2))
    assert (row.is_played, bool(row.bonuses)) == (name not in REMINDERS, name in ADDS)
    for probe, change in ADDS.get(name, {}).items():
        assert probe([row]) - probe([]) == change
    if row.switches:
        assert not body_cases.SWITCHES[row.switches[-1].switch]([row])


def with_row(name, kind="features", **sheet):
    return fighter("Thug", **{kind: [ROWS[name]]}, **sheet)


def test_peripheral_vision_defends_the_rear_at_minus_2_and_360_degrees_at_none():
    rows = ROWS["Peripheral Vision"], ROWS["360° Vision"]
    assert [body_cases.dodge_from("rear", [row]) for row in rows] == [6, 8]


def test_low_pain_threshold_doubles_shock():
    assert effects(harm(fight("Ilyra", with_row("Low Pain Threshold")), "Thug", 3), "Thug") == [
        "Shock −6"
    ]


@pytest.mark.parametrize(
    ("name", "damage"), [("Sharp Claws", "cut"), ("Sharp Teeth", "cut"), ("Fangs", "imp")]
)
def test_claws_and_teeth_do_thrust_less_1(name, damage):
    play = fight(with_row(name, weapons=[], speed=40), "Tam")
    hit(play, "Thug")
    assert undefended(play, "Tam").run.pending.plan.call == f"1d−3 {damage}"


def test_regeneration_heals_1_a_second():
    play = fight("Ilyra", with_row("Regeneration (Very Fast)", "powers"))
    play.set("Thug", hp=5)
    assert now(play.next(), "Thug").hp == 6


def test_only_its_bane_kills_the_durable():
    play = fight("Ilyra", with_row("Supernatural Durability"))
    harm(play, "Thug", 9, Location="left arm").apply()
    thug = play["Thug"]
    assert (thug.condition.hp, thug.condition.crippled, stats.reeling(thug)) == (1, (), False)
    harm(play, "Thug", 60).apply()
    assert play.next().active == "Thug"
    harm(play, "Thug", 1).choose("Thug", "Its bane", True)
    assert now(play, "Thug").status == "dead"


@pytest.mark.parametrize(
    ("injury", "dice", "rages"), [(2, 0, False), (3, 12, False), (3, 13, True)]
)
def test_over_a_quarter_of_hp_may_send_one_berserk(injury, dice, rages):
    play = harm(fight("Ilyra", with_row("Berserk", "powers")), "Thug", injury)
    if dice:
        assert play.roll("Thug", "Self-control", dice).total == 12
    play.apply()
    assert effects(play, "Thug") == (["Berserk"] if rages else [f"Shock −{injury}"])
    play.next()
    assert (
        bool(play.refusals("Thug", "evaluate")),
        bool(play.refusals("Thug", "all-out-attack")),
    ) == (rages, False)


def test_luck_makes_one_roll_the_best_of_three():
    """Dodge 8 is made on 56 throws in 216."""
    play = fight("Ilyra", with_row("Luck", "powers"))
    play.declare("Thug", "power:0").apply()
    hit(play, "Ilyra")
    plan = play.choose("Thug", "Defense", "Dodge").roll("Thug", "Dodge", 7)
    made = sum(chance for check, chance in plan.outcomes() if check.success)
    assert made == pytest.approx(1 - (160 / 216) ** 3)
    play.apply()
    assert not effects(play, "Thug")
    assert play.refusals("Thug", "power:0")


def test_luck_can_be_called_once_the_blow_has_hit_and_then_is_spent():
    play = fight("Ilyra", with_row("Luck", "powers"))
    hit(play, "Ilyra")
    play.choose("Thug", "Use Luck", True).choose("Thug", "Defense", "Dodge")
    assert play.roll("Thug", "Dodge", 7).call == "3d vs 8, the best of three"
    play.next()
    assert not effects(play, "Thug")
    hit(play, "Ilyra")
    assert not play.asked("Thug", "Use Luck")
