"""Every stat, switch and circumstance on offer changes an outcome."""

import pytest

from tests.games.gurps.abilities import body_cases
from tests.games.gurps.helpers import (
    SWORD,
    act,
    defenses,
    effects,
    fight,
    fighter,
    harm,
    hit,
    level,
    now,
    tiles,
    undefended,
    until,
)
from tests.games.gurps.rows import bonus, caster, damage, power, switch
from tests.support.play import itemised
from tracker.engine.gm import edits
from tracker.games.gurps.actions import waiting
from tracker.games.gurps.attack import defend
from tracker.games.gurps.game import GAME
from tracker.games.gurps.house import wills
from tracker.games.gurps.model.facts import ARC
from tracker.games.gurps.model.traits import LEVELLED, TRAITS
from tracker.games.gurps.rules import bonuses, fright, stats
from tracker.games.gurps.turns import timeline

RULES = GAME.abilities


def tam(features, **sheet):
    return fighter("Tam", features=features, **sheet)


def thug(features):
    return fighter("Thug", features=features)


def to_hit(features, name="Tam", **chips):
    play = fight(fighter(name, features=features), "Brakka")
    return level(act(play, name, "attack", chips))


def damage_adds(features, name="Tam", **chips):
    play = fight(fighter(name, features=features), "Brakka")
    hit(play, name, chips, dice=7)
    return level(undefended(play, "Brakka"))


def swing_adds(features):
    play = fight(fighter("Brakka", features=features), "Thug")
    hit(play, "Brakka")
    return level(undefended(play, "Thug"))


def tile(label):
    return lambda features: tiles(fight(tam(features), "Thug"), "Tam", label)[0]


def rolled(trait):
    def roll(features):
        play = fight(caster(power(roll={"trait": trait}), features=features), "Tam")
        return level(act(play, "Oda", "power:0"))

    return roll


def resisted(features):
    play = fight(caster(power(roll={"trait": "iq"}, resist={"trait": "will"})), tam(features))
    act(play, "Oda", "power:0").roll("Oda", "IQ", 8)
    return level(play)


def hp_after(features, kind="burn"):
    return now(harm(fight("Ilyra", thug(features)), "Thug", 2, kind), "Thug").hp


def after_harm(amount, kind="burn"):
    return lambda features: level(harm(fight("Ilyra", thug(features)), "Thug", amount, kind))


def footing(features):
    play = harm(fight("Ilyra", tam(features)), "Tam", 10, "cr")
    return level(play)


def recovery(features, stun="physical"):
    play = fight(tam(features), "Thug")
    play.set("Tam", stun=stun)
    return level(play.declare("Tam", "do-nothing"))


def consciousness(features):
    play = fight("Tam", thug(features))
    play.set("Thug", hp=0)
    return level(play.next())


def breaking_free(features):
    play = fight("Ilyra", thug(features))
    hit(play, "Ilyra", {"Weapon": "grapple"})
    undefended(play, "Thug")
    return level(act(play, "Thug", "break-free"))


def attacks_made(features):
    play, made = act(fight(tam(features), "Brakka"), "Tam", "attack"), 0
    while not play.run.done:
        play.roll("Tam", "Attack", 15)
        made += 1
    return made


def speed(features):
    return stats.speed_in_order(tam(features)) // 4


def fast_draw(features):
    play = fight(fighter("Thug", features=features, also={"Fast-Draw": 12}), "Brakka")
    return level(act(play, "Thug", "ready"))


def spell_level(features):
    stun = next(each for each in GAME.blank.tables.powers if each.name == "Stun")
    return level(act(fight(caster(stun, iq=14, features=features), "Thug"), "Oda", "power:0"))


def resists_a_spell(features):
    spell = power(kind="spell", roll={"trait": "iq"}, resist={"trait": "will"})
    play = act(fight(caster(spell), tam(features)), "Oda", "power:0")
    play.roll("Oda", "IQ", 7)
    return level(play)


def maneuvers_taken(features):
    play, taken = fight(tam(features), "Thug"), 0
    while play.active == "Tam":
        play.declare("Tam", "all-out-defense")
        taken += 1
    return taken


def must_resist(features):
    play = fight(caster(power(damage(1), avoid={"trait": "ht"})), tam(features))
    return not act(play, "Oda", "power:0").run.done


STATS = {
    "magery": spell_level,
    "magic-resistance": resists_a_spell,
    "maneuvers": maneuvers_taken,
    "fast-draw": fast_draw,
    "fright": lambda f: fright.check_roll(thug(f)).total,
    "rolls": to_hit,
    "attacks": to_hit,
    "damage": damage_adds,
    "defenses": tile("Block"),
    "dodge": tile("Dodge"),
    "parry": tile("Parry"),
    "block": tile("Block"),
    "dr": hp_after,
    "move": lambda f: int(fight(tam(f), "Thug").offer("Tam", "move").detail_text.split()[0]),
    "speed": speed,
    "extra-attacks": attacks_made,
    **{name: rolled(name) for name in ("st", "dx", "iq", "ht", "will", "per")},
    "actions": rolled("iq"),
    "powers": rolled("will"),
    "resistance": resisted,
    "precognition": lambda f: defend._precognition(fighter("Ilyra", features=f)).total,
    "knockdown": after_harm(6),
    "recovery": recovery,
    "consciousness": consciousness,
    "death": after_harm(20),
    "balance": footing,
    "acrobatics": lambda f: defend._acrobatics(tam(f)).total,
    "striking-st": swing_adds,
    "wounding": lambda f: -hp_after(f),
    "break-free": breaking_free,
    "wills": lambda f: wills.will_roll(tam(f), thug(())).total,
    "waits": lambda f: waiting.speed_roll(tam(f), 0).total,
}


@pytest.mark.parametrize("stat", [each.id for each in RULES.all_stats])
def test_a_bonus_adds_to_its_stat(stat):
    assert STATS[stat]([bonus(stat)]) == STATS[stat]([]) + 2


def against(attacker, defense):
    def defense_level(features):
        defender = tam(features, skills=fighter("Ilyra").sheet.skills)
        play = fight(fighter(attacker, speed=40), defender)
        hit(play, attacker, dice=8)
        return defenses(play, "Tam")[defense]

    return defense_level


def juno(probe):
    return lambda features: probe(features, "Juno")


def kicking(probe):
    return lambda features: probe(features, Weapon="kick")


def burnt_as(kind):
    def left(features):
        play = fight(caster(power(damage(2, kind))), thug(features))
        after = now(act(play, "Oda", "power:0"), "Thug")
        return after.hp + after.fp == 20

    return lambda features: 2 * left(features)


def strikes(probe):
    """By circumstance: where it holds, and where it does not."""
    return {
        "melee": (probe, juno(probe)),
        "ranged": (juno(probe), probe),
        "unarmed": (kicking(probe), probe),
        "item": (probe, kicking(probe)),
    }


def guards(melee, ranged):
    pair = against("Dorn", melee), against("Juno", ranged)
    return {"melee": pair, "ranged": pair[::-1]}


TYPES = ("cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "tox", "cor", "fat")
CIRCUMSTANCES = {
    "actions": {"dx": (to_hit, rolled("iq")), "iq": (rolled("iq"), to_hit)},
    "attacks": {**strikes(to_hit), "unaimed": (juno(to_hit), to_hit)},
    "damage": strikes(damage_adds),
    "defenses": guards("Dodge", "Dodge"),
    "dodge": guards("Dodge", "Dodge"),
    "parry": guards(SWORD, f"Precognitive {SWORD}"),
    "block": guards("Block", "Precognitive Block"),
    "dr": {kind: (burnt_as(kind), burnt_as(TYPES[at - 1])) for at, kind in enumerate(TYPES)},
    "recovery": {
        "physical": (recovery, lambda f: recovery(f, "mental")),
        "mental": (lambda f: recovery(f, "mental"), recovery),
    },
}


@pytest.mark.parametrize(
    ("stat", "when"),
    [(s.id, when.id) for s in (*RULES.stats, *RULES.switches) for when in s.circumstances],
)
def test_a_bonus_holds_only_in_its_circumstance(stat, when):
    features = [{**bonus(stat, when=when), "item": "Force sword"}]
    assert [probe(features) - probe([]) for probe in CIRCUMSTANCES[stat][when]] == [2, 0]


def is_shocked(features):
    return effects(harm(fight("Ilyra", thug(features)), "Thug", 2), "Thug") == ["Shock −2"]


def rolls_for_knockdown(features):
    return harm(fight("Ilyra", thug(features)), "Thug", 6).waiting_for == ("Thug", "Knockdown")


def is_helpless_from_the_rear(features):
    play = fight("Ilyra", tam(features, traits=["Weapon Master"]))
    play.set_fact(ARC, "rear", "Tam", "Ilyra")
    hit(play, "Ilyra")
    return defenses(play, "Tam")["Dodge"] == "GU-12"


SWITCHES = {
    **body_cases.SWITCHES,
    "incapacitated": lambda f: not fight(tam(f), "Thug").refusals("Tam", "attack"),
    "daze": lambda f: not fight(tam(f), "Thug").refusals("Tam", "attack"),
    "no-defense": lambda f: not fight(tam(f), "Thug").tile("Tam", "Dodge").barred,
    "no-concentration": lambda f: not fight(tam(f), "Thug").refusals("Tam", "concentrate"),
    "no-fright": lambda f: fright.check_roll(tam(f)) is not None,
    "immune": must_resist,
    "no-shock": is_shocked,
    "no-knockdown": rolls_for_knockdown,
    "alert": is_helpless_from_the_rear,
}


@pytest.mark.parametrize("id", [each.id for each in RULES.switches])
def test_a_switch_spares_its_bearer(id):
    """GU-23, GU-24, GU-74."""
    assert (SWITCHES[id]([]), SWITCHES[id]([switch(id)])) == (True, False)


def test_a_bonus_to_dx_rolls_is_itemised_on_an_attack_but_not_on_a_defense_or_an_iq_skill():
    clumsy = tam([bonus("dx", -3)])
    play = act(fight(clumsy, "Thug"), "Tam", "attack")
    assert itemised(play.run.pending.plan) == {"Force Sword": 14, "Gift": -3}
    assert tiles(play, "Tam", "Parry", "Dodge") == (12, 11)
    assert not stats.attribute_bonuses(clumsy, stats.skill_or(clumsy, "Tactics"))


def test_dr_that_needs_a_tick_is_asked_about_and_listed():
    """GU-20."""
    play = harm(fight("Ilyra", thug([bonus("dr", 3, tick="Not silver")])), "Thug", 4)
    assert now(play, "Thug").hp == 6
    assert now(play.choose("Thug", "Not silver", True), "Thug").hp == 9
    assert "Gift: DR +3" in [note.text for note in play.notes]


def test_a_penalty_never_takes_dr_or_move_below_0():
    assert hp_after([bonus("dr", -5)]) == 8
    assert STATS["move"]([bonus("move", -20)]) == 0


def test_a_change_of_speed_gives_nobody_two_turns_in_a_second():
    """GU-03. Tam has acted when he is slowed to below Thug."""
    play = until(fight("Tam", "Thug"), "Thug")
    play.do(edits.correct(play["Tam"].with_sheet(features=[bonus("speed", -2)])))
    assert [each.name for each in timeline.order(play.state)] == ["Thug", "Tam"]
    assert (play.next().active, play.state.round) == ("Thug", 2)
    assert (play.next().active, play.state.round) == ("Tam", 2)


@pytest.mark.parametrize(
    "row", [each for each in GAME.blank.tables.features if each.key], ids=lambda row: row.name
)
def test_an_advantage_plays_the_same_as_a_row_or_a_saved_field_and_counts_once(row):
    saved = {row.key: 1} if row.key in LEVELLED else {"traits": [row.key]}
    assert row.key in (*LEVELLED, *TRAITS)

    def figures(made):
        circumstances = ("mental",)
        ids = [each.id for each in (*RULES.stats, *RULES.switches)]
        return [bonuses.added(made, id, *circumstances) for id in ids]

    once = figures(tam([], **saved))
    assert once == figures(tam([row])) == figures(tam([row], **saved))
    assert once != figures(tam([]))
    assert figures(tam([row.change(name="My own")], **saved)) == [2 * each for each in once]
