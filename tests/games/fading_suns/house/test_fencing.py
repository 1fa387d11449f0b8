"""FS-38, with Diego at Melee 10: Dexterity + Melee is 17."""

import pytest

from tests.games.fading_suns.helpers import (
    cast,
    defend,
    dummy,
    fight,
    gear,
    goal,
    midround,
    missed,
    new_round,
    problems,
    statuses,
    vitality,
)
from tracker.games.fading_suns.game import GAME


def master(*learned, weapons=("Rapier",)):
    return cast("Diego", melee=10, fencing=learned, weapons=[gear(name) for name in weapons])


def landed(offer, target=None, die=3):
    play = midround(master(offer), target or dummy()).declare("Diego", offer)
    play.roll("Diego", "Attack", die)
    return play


def cost(fighter):
    fencing = next(g for g in GAME.sheet_form(GAME.blank, fighter).groups if g.title == "Fencing")
    return fencing.parts[-1].text


def test_the_cost_of_fencing():
    """FS-X18, FS-59."""
    diego = cast("Diego")
    assert cost(diego) == "5 freebie points or 10 XP"
    more = diego.with_sheet(fencing=(*diego.sheet.fencing, "florentine"))
    assert (cost(more), problems(more)) == ("6 freebie points or 12 XP", [])
    rash = diego.with_sheet(fencing=["athletic-strike"])
    assert problems(rash) == midround(rash).refusals("Diego", "athletic-strike") == ["FS-59"]


@pytest.mark.parametrize(
    ("offer", "initiative", "expected"),
    [
        ("thrust", 2, 17),
        ("slash", -2, 18),
        ("flat-of-blade", 0, 17),
        ("draw-and-strike", -2, 17),
        ("compound-attack", 0, 16),
        ("disarm", -2, 16),
        ("feint", -2, 16),
        ("stop-thrust", 3, 15),
        ("pierce", -2, 14),
        ("double-strike", -1, 16),
    ],
)
def test_the_attacks(offer, initiative, expected):
    play = midround(master(offer, weapons=("Rapier", "Dirk")))
    assert goal(play, "Diego", offer) == expected
    assert next(a.initiative for a in play.state.tables.actions if a.id == offer) == initiative


def test_fencing_needs_a_melee_weapon_but_the_gm_may_overrule():
    play = fight(master("thrust", weapons=())).declare("Diego", "thrust")
    assert play.refused == "FS-38"
    play.overrule()
    assert play.roll("Diego", "Attack", 19).total == 17


@pytest.mark.parametrize(("die", "parry"), [(15, 14), (16, 16)])
def test_counter_parry(die, parry):
    play = fight(master("counter-parry"), cast("Diego", called="Rival"))
    defend(play.declare("Diego", "strike"), "Rival", "parry").roll("Diego", "Attack", 19)
    assert play.roll("Diego", "Counter Parry", die).total == 15
    assert play.roll("Rival", "Parry", 19).total == parry


def test_fancy_footwork_spoils_one_attack():
    play = fight(master("fancy-footwork"), at=(16, 15)).declare("Diego", "fancy-footwork")
    assert play.roll("Diego", "Footwork", 9).total == 13
    assert play.declare("Ruffian", "strike").roll("Ruffian", "Attack", 19).total == 5
    assert goal(play.next(), "Ruffian", "strike") == 8


def test_the_flat_of_the_blade():
    plan = landed("flat-of-blade", die=12).run.pending.plan
    assert (plan.total, plan.vp) == (2, 0)


def test_draw_and_strike():
    fencer = cast("Diego", fencing=["draw-and-strike"], weapons=[gear("Rapier", in_hand=False)])
    play = midround(fencer)
    missed(play, "Diego", "Ruffian", offer="draw-and-strike")
    assert play.refusals("Diego", "strike") == []


def test_a_compound_attack_helps_the_first_melee_attack_of_the_next_round():
    play = landed("compound-attack")
    play.roll("Diego", "Damage", 0)
    assert goal(play, "Diego", "strike") == 17
    assert goal(new_round(play, 15, 1), "Diego", "fist") == 11
    assert play.declare("Diego", "strike").roll("Diego", "Attack", 19).total == 19
    assert goal(play, "Diego", "strike") == 17


def test_later_effects_need_a_hit_and_lapse():
    assert not landed("compound-attack", die=19)["Diego"].effects
    play = landed("stop-thrust")
    play.roll("Diego", "Damage", 0)
    assert play.tile("Dummy", "Strike").value == "6"
    assert new_round(play, 5, 1).tile("Dummy", "Strike").value == "8"


def test_disarm_rolls_melee_and_does_no_damage():
    play = landed("disarm", die=6).choose("Dummy", "Resist", "resist")
    assert play.roll("Diego", "Follow-up", 5).total == 19
    play.roll("Dummy", "Weapon grip", 19)
    assert (play["Dummy"].condition.weapons[0].place, vitality(play, "Dummy")) == ("dropped", 19)


@pytest.mark.parametrize(("how", "lands"), [("dodge", True), ("parry", False)])
def test_a_feint_cuts_only_a_dodge(how, lands):
    play = defend(midround("Diego", dummy()).declare("Diego", "feint"), "Dummy", how)
    play.roll("Diego", "Attack", 4)
    play.roll("Dummy", how.capitalize(), 6)
    assert (play.waiting_for == ("Diego", "Damage")) == lands


def test_no_riposte_follows_a_failed_parry_or_a_blow_that_lands():
    play = fight("Ruffian", "Diego")
    missed(play, "Ruffian", "Diego", "parry")
    assert play.run.done


def test_wall_of_steel():
    """FS-16: free parries take no off balance."""
    play = fight("Ruffian", master("wall-of-steel"), at=(45, 12))
    assert [missed(play, "Ruffian", "Diego", "parry") for _ in range(3)] == [17, 17, 17]
    assert statuses(play, "Diego") == ["spent", "coming"]
    assert missed(play, "Ruffian", "Diego", "parry") == 15


@pytest.mark.parametrize(
    ("weapons", "last"), [(("Rapier", "Dirk"), "coming"), (("Rapier",), "spent")]
)
def test_florentine(weapons, last):
    play = fight(master("florentine", weapons=weapons), at=(15, 14))
    missed(play, "Diego", "Ruffian")
    missed(play, "Ruffian", "Diego", "parry")
    assert statuses(play, "Diego") == ["spent", last]


def test_an_athletic_strike_includes_a_feat():
    play = midround(master("athletic-strike")).declare("Diego", "athletic-strike")
    assert play.roll("Diego", "Feat", 3).total == 13
    assert play.roll("Diego", "Attack", 19).total == 15


def test_pierce_ignores_armour_but_not_a_shield():
    play = landed("pierce", cast("Nasrin"))
    play.roll("Diego", "Damage", "=13")
    assert (play.run.done, vitality(play, "Nasrin")) == (True, 6)


@pytest.mark.parametrize(("learned", "second"), [((), 12), (("off-hand",), 16)])
def test_a_double_strike(learned, second):
    play = midround(master("double-strike", *learned, weapons=("Dirk", "Rapier")), dummy())
    assert play.declare("Diego", "double-strike").roll("Diego", "Attack", 1).total == 16
    assert play.roll("Diego", "Damage", 0).total == 5
    assert play.roll("Diego", "Attack", 1).total == second
    assert play.roll("Diego", "Damage", 0).total == 4
    assert midround(master("double-strike")).refusals("Diego", "double-strike") == ["FS-38"]
