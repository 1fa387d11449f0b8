"""A chain of triggers always ends."""

import pytest

from tests.games.savage_worlds.abilities.casters import casts, mage
from tests.games.savage_worlds.helpers import adjacent, attack, fight, health, hero, next_round
from tracker.engine.state.abilities import Power

WOUND = {"kind": "damage", "amount": {"plus": 5}}


def test_two_damage_fields_do_not_answer_each_other():
    play = fight(mage("Damage Field", fighting=6), mage("Damage Field", name="Oda"))
    casts(play, "Damage Field")
    casts(play, "Damage Field", by="Oda")
    adjacent(next_round(play), "Ilsa", "Oda")
    attack(play, "Ilsa", "=3")
    play.roll("Ilsa", "Damage", 1)
    play.roll("Oda", "Damage", 2, 3)
    assert (play.run.done, health(play, "Ilsa"), health(play, "Oda")) == (
        True,
        (0, True),
        (0, False),
    )


@pytest.mark.parametrize("trigger", ["hits", "hurts"])
def test_a_rider_is_no_hit_and_so_sets_off_no_rider(trigger):
    riders = [Power(name=name, trigger=trigger, outcomes=[WOUND]) for name in ("Sting", "Burn")]
    play = fight(*(hero(name, bennies=0, powers=riders) for name in "AB"))
    adjacent(play, "A", "B")
    attack(play, "A", "=5")
    play.roll("A", "Damage", "=5")
    assert (play.run.done, health(play, "A"), health(play, "B")) == (True, (0, False), (2, True))


def test_what_answers_a_wound_with_a_wound_goes_off_once():
    mend = {"kind": "healing", "amount": {"plus": 1}}
    relapse = Power(name="Relapse", trigger="wounded", targets="self", outcomes=[mend, WOUND])
    play = fight(hero("A"), hero("B", bennies=0, powers=[relapse]))
    adjacent(play, "A", "B")
    attack(play, "A", "=5")
    play.roll("A", "Damage", "=9")
    assert (play.run.done, health(play, "B")) == (True, (1, True))
    assert [entry.headline for entry in play.run.log].count("Relapse") == 1
