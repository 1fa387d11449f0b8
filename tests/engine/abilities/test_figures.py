"""The numbers and words that a game adds to a power."""

from msgspec.structs import replace

from tracker.engine.abilities import wording
from tracker.engine.abilities.fields import Fields
from tracker.engine.abilities.rules import Figure
from tracker.engine.abilities.validation import power_errors
from tracker.engine.state.abilities import AbilitySheet, Power
from tracker.games.stances.game import GAME

WIND_UP = Figure("wind-up", "Wind-up", applies=lambda power: power.once, usual=1, low=1, high=3)
RULES = replace(
    GAME.abilities,
    figures=(WIND_UP,),
    plain_die=6,
    use_words=lambda sheet, power: {"time": f"{WIND_UP.of(power)} to wind up"},
)
SHEET = AbilitySheet()


def test_a_figure_is_asked_for_where_it_applies_and_checked():
    def is_asked(power):
        return "p.figures.wind-up" in [f.id for f in Fields(RULES, SHEET, ()).power("p", power)]

    assert [is_asked(Power(name="Zap", once=once)) for once in (True, False)] == [True, False]
    assert list(power_errors(RULES, SHEET, Power(name="Zap", figures={"wind-up": 4}))) == [
        "“Zap”: figures.wind-up must be from 1 to 3."
    ]


def test_a_sentence_has_the_games_own_words_and_dice():
    power = Power(name="Zap", outcomes=[{"kind": "damage", "amount": {"dice": 3, "plus": 1}}])
    assert wording.of_power(RULES, SHEET, power).startswith("1 to wind up: 3d+1 ")
