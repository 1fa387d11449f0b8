"""Building house Edges: budgets, limits, requirements and the builder's form."""

from fractions import Fraction

import pytest

from tests.games.savage_worlds.helpers import (
    TABLES,
    attack,
    build,
    cast,
    deal,
    extra,
    hero,
    pending,
    picks,
    problems,
    style,
    table,
)
from tests.support.play import itemised
from tracker.engine.gm import edits
from tracker.engine.state.model import value_at, with_value
from tracker.engine.views.forms import Derived, Meter, Rows
from tracker.games.savage_worlds.game import GAME
from tracker.games.savage_worlds.house import legality
from tracker.games.savage_worlds.house.abilities import ABILITIES
from tracker.games.savage_worlds.house.builds import Discipline, Style


def purchase(name, edge, at=0):
    saved = next(each for each in (*TABLES.schools, *TABLES.stances) if each.name == name)
    return legality.purchases(saved, edge)[at]


def parts(groups):
    for group in groups:
        for part in group.parts:
            yield part
            yield from parts(part.rows) if isinstance(part, Rows) else ()


def rows(form, field):
    return next(part for part in parts(form.groups) if getattr(part, "id", "") == field)


def add(model, form, field, label):
    item = next(item for item in rows(form, field).add if item.label == label)
    return with_value(model, field, (*value_at(model, field), item.value))


def builder(tables):
    return GAME.content_forms(GAME.blank.change(tables=tables))[0]


@pytest.mark.parametrize(
    ("name", "principle", "plain", "improved"),
    [
        ("Black Tiger Fist", "rock", ("damage", "bonus-damage"), ("ignore-pain", "hardy")),
        ("Choy Li Fut", "paper", ("attentive", "attentive"), ("cool-headed",)),
        ("Fanged Snake Style", "scissors", ("accuracy",), ("riposte",)),
    ],
)
def test_x01_the_published_schools(name, principle, plain, improved):
    """SW-X01, SW-125, SW-126, SW-127, SW-64."""
    bought = [purchase(name, legality.STYLE, at) for at in (0, 1)]
    assert [(p.principle, p.picks, p.cost) for p in bought] == [
        (principle, picks(*plain), 1),
        (principle, picks(*improved), 1),
    ]
    styles = [Style.of(school, improved=True) for school in TABLES.schools if school.name == name]
    assert problems(cast("Bao", styles=styles)) == []
    assert problems(cast("Bao", styles=styles, edges=[])) == ["SW-64"]


@pytest.mark.parametrize(
    ("name", "abilities", "improved", "attributes"),
    [
        ("Bull Stance", ("damage",) * 3, Fraction(2, 3), ("strength",)),
        ("Eagle Stance", ("unerring", "defence"), 0, ("agility", "smarts")),
        ("Viper Stance", ("alacrity", "lunge"), 0, ("agility",)),
    ],
)
def test_x01_the_published_stances(name, abilities, improved, attributes):
    """SW-X01, SW-128, SW-129, SW-130, SW-63."""
    bought = purchase(name, legality.STANCE)
    assert (bought.picks, bought.cost, bought.improved_cost) == (picks(*abilities), 2, improved)
    assert bought.attributes == attributes


def test_x01_eagle_is_refused_for_shen():
    assert problems(cast("Shen", stances=cast("Mei").sheet.stances)) == ["SW-63"]


TECHNIQUE = build("flurry", "flurry", "riposte", "riposte")
MEMORY = {"improved": True, "muscle_memory": True}


@pytest.mark.parametrize(
    ("name", "sheet", "refused"),
    [
        ("Bao", {"styles": [style("damage", "damage")]}, ["SW-68"]),
        ("Bao", {"styles": [style(*["bonus-damage"] * 3)]}, ["SW-65"]),
        ("Bao", {"styles": [style("attack")]}, ["SW-55"]),
        ("Bao", {"stances": [build(*["tough"] * 3)]}, ["SW-65"]),
        ("Bao", {"techniques": [TECHNIQUE]}, []),
        (
            "Bao",
            {"techniques": [TECHNIQUE], "edges": ["martial-artist", "counterattack"]},
            ["SW-70"],
        ),
        ("Inez", {"styles": [style("cleave", improved=True)]}, ["SW-57"]),
        ("Bao", {"styles": [style("cleave"), style("knockback")]}, ["SW-55"]),
        ("Bao", {"styles": [style("cleave"), style("attack", principle="scissors")]}, []),
        ("Shen", {"edges": ["martial-artist", "first-strike"]}, ["SW-70"]),
        ("Student", {"edges": ["improved-extraction"]}, ["SW-70"]),
        ("Student", {"fighting": 6}, ["SW-55"]),
        ("Student", {"stances": [build("damage")], "strength": 8}, ["SW-59"]),
        ("Bao", {"styles": []}, ["SW-59"]),
        ("Inez", {"rank": "novice"}, ["SW-60"]),
        ("Oru", {"wild_card": False}, ["SW-62"]),
        ("Oru", {"fighting": 8}, ["SW-58", "SW-62"]),
        ("Oru", {"rank": "veteran"}, ["SW-58"]),
        ("Oru", {"styles": [style("cleave", muscle_memory=True)]}, ["SW-58"]),
        ("Oru", {"styles": [style(**MEMORY), style(principle="paper", **MEMORY)]}, ["SW-69"]),
        ("Oru", {"techniques": [TECHNIQUE, TECHNIQUE]}, ["SW-69"]),
        ("Bao", {"styles": [style("cleave", improved=True, improved_picks=picks("cleave"))]}, []),
        (
            "Bao",
            {"styles": [style("soak", "soak", improved=True, improved_picks=picks("soak"))]},
            ["SW-65"],
        ),
        ("Bao", {"styles": [style("soak", "soak")], "stances": [build("soak", "soak")] * 2}, []),
    ],
)
def test_x02_refused_builds(name, sheet, refused):
    """SW-X02, SW-55, SW-57, SW-58, SW-59, SW-60, SW-62, SW-65, SW-66, SW-68, SW-69, SW-70."""
    assert problems(cast(name, **sheet)) == refused


def test_x03_disciplines():
    """SW-X03, SW-60, SW-61, SW-68, SW-69."""
    plain = Discipline(name="D", picks=picks("damage"))
    form = GAME.sheet_form(GAME.blank, cast("Bao", disciplines=[plain]))
    assert (form.problems, form.warnings) == ((), ())
    assert problems(cast("Shen", disciplines=[plain])) == ["SW-63"]
    for added, refused in [
        (["damage"] * 2, []),
        (["tough", "tough", "soak"], ["SW-68"]),  # It would fit only by dropping Damage.
        (["attack"], []),
    ]:
        improved = plain.change(improved=True, improved_picks=picks(*added))
        assert problems(cast("Bao", disciplines=[improved])) == refused
    [stance] = legality.purchases(
        build("penetrating", "penetrating", "tough", "fast"), legality.STANCE
    )
    assert (stance.cost, stance.attributes) == (Fraction(11, 6), ("strength", "vigor"))
    assert "1/6 unspent" in stance.warning


@pytest.mark.parametrize(
    ("cost", "listed"),
    [
        ("1/4", "fearless:spirit:SI tenacious:spirit: slippery:agility:S"),
        (
            "1/3",
            "bonus-damage:strength:SI focus-power:strength:S natural-armour:vigor:S "
            "penetrating:strength:S focus-chi:spirit:S focus-finesse:agility:S",
        ),
        (
            "1/2",
            "hardy:vigor: ignore-pain:vigor:I push:strength:S soak:vigor:S attentive:smarts:S "
            "blindsense:smarts: reroll-trait:spirit: smarts-trick:smarts: agility-trick:agility: "
            "fast:agility: qinggong:agility:",
        ),
        ("2/3", "damage:strength:SI tough:vigor:S"),
        (
            "1",
            "combo-push:strength:I cleave:strength:I knockback:strength: retaliation:vigor:I "
            "combo-intimidation:spirit:I combo-smarts-trick:smarts:I combo-taunt:smarts:I "
            "cool-headed:smarts: vengeance:spirit:I opportunist:smarts:I unerring:smarts: "
            "accuracy:agility: attack:agility: combo-agility-trick:agility:I defence:agility: "
            "flurry:agility:I alacrity:agility:I lunge:agility: riposte:agility:I evade:agility:I",
        ),
    ],
)
def test_the_price_list(cost, listed):
    priced = (a for a in ABILITIES.values() if a.cost == Fraction(cost))
    assert [f"{a.id}:{a.attribute}:{a.flags}" for a in priced] == listed.split()


def test_a_school_is_built_saved_and_given_to_a_fighter():
    """SW-64."""
    play = table(hero("A", fighting=8), extra("B"), squared_off=True)
    tables = add(TABLES, builder(TABLES), "schools", "New school")
    tables = add(tables, builder(tables), "schools.3.picks", "Damage")
    form = builder(tables)
    meter = next(part for part in rows(form, "schools").rows[3].parts if isinstance(part, Meter))
    assert (meter.used, meter.budget) == (Fraction(2, 3), 1)
    refusals = {item.label: item.refusal for item in rows(form, "schools.3.picks").add}
    assert (refusals["Penetrating"], refusals["Tough"].rule) == (None, "SW-68")
    assert "Attack" not in refusals
    over = with_value(tables, "schools.3.picks.0.count", 2)
    assert [problem.rule for problem in builder(over).problems] == ["SW-68"]
    play.do(edits.change_rules(play.state.change(tables=tables), {}))
    sheet = add(play["A"].sheet, GAME.sheet_form(play.state, play["A"]), "styles", "New school")
    play.do(edits.correct(play["A"].change(sheet=sheet)))
    attack(deal(play.begin()), "A", 5, 1)
    assert itemised(pending(play))["Damage"] == 1


def test_the_builder_works_out_the_attributes():
    eagle = rows(builder(TABLES), "stances").rows[1]
    assert (
        Derived("Fighting Stance needs", "Seasoned, a style, Agility d8, Smarts d8") in eagle.parts
    )


def test_every_field_in_a_row_leads_to_a_value():
    forms = [(builder(TABLES), TABLES)]
    forms += [(GAME.sheet_form(GAME.blank, each), each.sheet) for each in GAME.starters]
    for form, model in forms:
        for field in (part.id for part in parts(form.groups) if hasattr(part, "id")):
            assert with_value(model, field, value_at(model, field)) == model


@pytest.mark.parametrize(
    ("field", "gift", "rule"),
    [
        ("styles", "Fanged Snake Style", "SW-55"),
        ("styles", "Choy Li Fut", None),
        ("stances", "Eagle Stance", "SW-63"),
        ("stances", "Viper Stance", "SW-70"),
    ],
)
def test_a_gift_is_marked_if_it_would_not_suit_the_rest_of_the_sheet(field, gift, rule):
    shen = cast("Shen", stances=[], edges=["martial-artist", "first-strike"])
    item = next(i for i in rows(GAME.sheet_form(GAME.blank, shen), field).add if i.label == gift)
    assert (item.refusal and item.refusal.rule) == rule


def test_each_count_of_picks_says_why_it_is_refused():
    """SW-65, SW-68."""
    tables = TABLES.change(stances=[build("fearless")])
    counts = rows(builder(tables), "stances.0.picks.0.count").items
    assert [item.refusal and item.refusal.rule for item in counts] == [None] * 4 + ["SW-65"]
