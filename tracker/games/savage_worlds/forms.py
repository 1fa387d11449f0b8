"""The editors of a sheet, a condition and the settings."""

from collections.abc import Iterable, Iterator
from typing import get_args

from tracker.engine.forms import (
    Derived,
    Flag,
    Form,
    FormPart,
    Group,
    Item,
    Line,
    Number,
    Pick,
    Picks,
    Rows,
)
from tracker.engine.modifiers import total
from tracker.games.savage_worlds import arms, deck, free_attacks, gear, stats
from tracker.games.savage_worlds.edges import FORMS
from tracker.games.savage_worlds.gear import MAX_BONUS, MAX_INCHES, Armour, Shield, Weapon
from tracker.games.savage_worlds.house import builder, legality, levels
from tracker.games.savage_worlds.house.builds import Build
from tracker.games.savage_worlds.house.scissors import EVADE
from tracker.games.savage_worlds.sheet import (
    MAX_BENNIES,
    MAX_FATIGUE,
    MAX_PACE,
    MAX_WOUNDS,
    Fighter,
    Sheet,
    Skill,
    State,
    Tables,
    Trait,
)
from tracker.games.savage_worlds.words import ATTRIBUTES, CORE_SKILLS, DICE, LOCATIONS, RANKS

_DICE = tuple(Item(f"d{sides}", sides) for sides in DICE)


def _items(values: Iterable[str]) -> tuple[Item, ...]:
    return tuple(Item(value.capitalize(), value) for value in values)


_HANDS = _items(get_args(gear.Hand))


def _bonus(path: str, label: str) -> Number:
    return Number(path, label, low=-MAX_BONUS, high=MAX_BONUS)


def _points(path: str, label: str) -> Number:
    return Number(path, label, low=0, high=MAX_BONUS)


def _trait(path: str, label: str, trait: Trait, *, skill: bool) -> Iterator[FormPart]:
    unskilled = (Item("Unskilled", None),) if skill or trait.die is None else ()
    yield Pick(f"{path}.die", label, items=(*unskilled, *_DICE))
    yield _bonus(f"{path}.modifier", f"{label} modifier")


def _skills(sheet: Sheet) -> Iterator[FormPart]:
    for name in CORE_SKILLS:
        yield from _trait(name, name.capitalize(), sheet.trait(name), skill=True)
    rows = tuple(
        Group(
            s.name,
            (Line(f"skills.{at}.name", "Name"), *_trait(f"skills.{at}", "Die", s, skill=True)),
        )
        for at, s in enumerate(sheet.skills)
    )
    yield Rows(
        "skills", "Other skills", rows=rows, add=(Item("Skill", Skill(name="Skill", die=4)),)
    )


def _weapon_row(path: str, weapon: Weapon) -> Group:
    ranges = (
        Number(f"{path}.{band}", f"{band.capitalize()} range", low=0, high=MAX_INCHES)
        for band in ("short", "medium", "long")
    )
    melee: tuple[FormPart, ...] = (
        _points(f"{path}.reach", "Reach"),
        _bonus(f"{path}.parry", "Parry"),
    )
    gun: tuple[FormPart, ...] = (
        Number(f"{path}.rof", "RoF", "SW-131", low=1, high=gear.MAX_ROF),
        Flag(f"{path}.pistol", "Pistol"),
        Flag(f"{path}.auto_only", "Automatic only"),
    )
    parts: tuple[FormPart, ...] = (
        Line(f"{path}.name", "Name"),
        Pick(f"{path}.kind", "Kind", "Melee adds Strength", items=_items(("melee", "ranged"))),
        Pick(f"{path}.hand", "Starts in", items=_HANDS),
        Number(f"{path}.dice", "Damage dice", low=0, high=gear.MAX_WEAPON_DICE),
        Pick(f"{path}.die", "Damage die", items=_DICE),
        _bonus(f"{path}.bonus", "Damage bonus"),
        _points(f"{path}.ap", "AP"),
        *(melee if weapon.kind == "melee" else gun),
        *ranges,
        Number(f"{path}.shots", "Shots held", low=1, high=gear.MAX_SHOTS, blank="Untracked"),
    )
    return Group(f"{weapon.name}: {weapon.damage_text}", parts, folded=True)


def _armour_row(path: str, piece: Armour) -> Group:
    places = (_points(f"{path}.{each}", each.capitalize()) for each in LOCATIONS)
    return Group(piece.name, (Line(f"{path}.name", "Name"), *places), folded=True)


def _gear(tables: Tables, sheet: Sheet) -> Iterator[FormPart]:
    hand = "stowed" if any(weapon.hand == "main" for weapon in sheet.weapons) else "main"
    weapons = (*tables.weapons, Weapon(name="Other weapon"))
    yield Rows(
        "weapons",
        "Weapons",
        rows=tuple(_weapon_row(f"weapons.{at}", each) for at, each in enumerate(sheet.weapons)),
        add=tuple(Item(each.name, each.change(hand=hand), each.text) for each in weapons),
    )
    yield Rows(
        "armour",
        "Armour",
        rows=tuple(_armour_row(f"armour.{at}", each) for at, each in enumerate(sheet.armour)),
        add=tuple(Item(a.name, a, a.text) for a in (*tables.armour, Armour(name="Other armour"))),
    )
    shields: dict[Shield, None] = dict.fromkeys(filter(None, (*tables.shields, sheet.shield)))
    items = (Item("None", None), *(Item(each.name, each, each.text) for each in shields))
    yield Pick("shield", "Shield", items=items)
    if sheet.shield:
        yield Pick(
            "shield.size", "Shield size", "SW-32", items=_items(("small", "medium", "large"))
        )
        yield _bonus("shield.parry", "Shield’s Parry")
        yield _points("shield.armour", "Shield’s armour against missiles")


def sheet_form(state: State, fighter: Fighter) -> Form:
    sheet = fighter.sheet
    general = (
        Flag("wild_card", "Wild Card"),
        Line("group", "Group", "Extras of one group share a card"),
        Pick("rank", "Rank", items=_items(RANKS)),
        Number("size", "Size", low=-2, high=10),
        Number("pace", "Pace", low=1, high=MAX_PACE),
        Pick("running_die", "Running die", items=_DICE),
        Number("bennies", "Bennies", "SW-10", low=0, high=MAX_BENNIES, blank="The usual"),
    )
    attributes = (
        p for n in ATTRIBUTES for p in _trait(n, n.capitalize(), sheet.trait(n), skill=False)
    )
    issued = fighter.with_condition(weapons=())
    derived = (
        Derived("Parry", str(total(stats.sheet_parry(issued)))),
        _bonus("parry_adjustment", "Parry adjustment"),
        Derived("Toughness", stats.toughness_text(issued)),
        _bonus("toughness_adjustment", "Toughness adjustment"),
    )
    edges = tuple(
        Item(e.label(held), key, e.summaries[held - 1]) for key, (e, held) in FORMS.items()
    )
    groups = (
        Group("Fighter", general),
        Group("Attributes", tuple(attributes)),
        Group("Skills", tuple(_skills(sheet))),
        Group("Parry and Toughness", derived),
        Group("Gear", tuple(_gear(state.tables, sheet))),
        Group("Edges", (Picks("edges", "Standard Edges", items=edges),)),
        *(Group(rows.label, (rows,)) for rows in builder.sheet_rows(state.tables, sheet)),
    )
    problems = tuple(legality.sheet_problems(fighter))
    return Form("Sheet", groups, problems, builder.warnings(legality.builds_of(sheet)))


def _build_field(field: str, builds: Iterable[Build]) -> Pick:
    items = (Item("None", None), *(Item(build.name, at) for at, build in enumerate(builds)))
    return Pick(field, field.capitalize(), items=items)


def _weapon_fields(fighter: Fighter) -> Iterator[FormPart]:
    for arm in arms.arms(fighter)[: len(fighter.condition.weapons)]:
        path, weapon = f"weapons.{arm.place}", arm.weapon
        yield Pick(f"{path}.hand", weapon.name, items=_HANDS)
        if weapon.shots:
            yield Number(f"{path}.shots", f"{weapon.name}: shots left", low=0, high=weapon.shots)


def _uses(fighter: Fighter) -> Picks:
    limited = [each for each in levels.learned(fighter) if each.trigger or each is EVADE]
    names = {
        **{used: used.replace("-", " ").capitalize() for used in fighter.condition.uses},
        **{each.id: each.name for each in free_attacks.known(fighter)},
        **{each.id: each.short_name for each in limited},
    }
    return Picks("uses", "Used this round", items=tuple(Item(n, key) for key, n in names.items()))


def condition_form(state: State, fighter: Fighter) -> Form:
    others = (Item(other.name, other.id) for other in state.combatants if other.id != fighter.id)
    injuries = tuple(
        Group(injury, (Line(f"injuries.{at}", "Injury"),))
        for at, injury in enumerate(fighter.condition.injuries)
    )
    health = (
        Number("wounds", "Wounds", low=0, high=MAX_WOUNDS),
        Number("fatigue", "Fatigue", low=0, high=MAX_FATIGUE),
        Number("bennies", "Bennies", low=0, high=MAX_BENNIES),
        Flag("shaken", "Shaken"),
        Flag("prone", "Prone"),
        Pick("grappled_by", "Grappled by", items=(Item("Nobody", None), *others)),
        Flag("incapacitated", "Incapacitated"),
        Flag("bleeding_out", "Bleeding Out"),
        Flag("dead", "Dead"),
        Rows("injuries", "Injuries", rows=injuries, add=(Item("Injury", "Injury"),)),
    )
    school = (
        _build_field("style", fighter.sheet.styles),
        _build_field("stance", fighter.sheet.stances),
        Flag("stance_paid", "Stances paid"),
    )
    cards = (Item("None", None), *(Item(deck.full_name(card), card) for card in deck.CARDS))
    turn = (
        Pick("card", "Action card", items=cards),
        Flag("hold", "On Hold"),
        Pick("turn", "Turn", items=_items(("coming", "waiting", "acting", "acted", "done"))),
        Flag("free_actions_only", "Free actions only"),
        Number("moved", "Inches moved", low=0, high=MAX_INCHES),
        _uses(fighter),
        Pick("surprise", "In an ambush", "SW-5", items=_items(("none", "ambusher", "victim"))),
    )
    groups = (
        Group("Health", health),
        Group("Style and stance", school),
        Group("Weapons", tuple(_weapon_fields(fighter))),
        Group("This round", turn),
    )
    return Form("Condition", tuple(group for group in groups if group.parts))


def settings_form() -> Form:
    rules = (
        Flag("original_shaken", "Original Shaken", "Recovering without a raise takes the turn"),
        Flag("binding_snake_eyes", "Binding snake eyes", "No benny rerolls them"),
        Flag("squared_off", "Squared off", "Styles may be declared before the first deal"),
        Flag("wuxia", "Wuxia", "Qinggong works"),
    )
    cards = (Flag("real_deck", "Type the cards of a real deck", "SW-3"),)
    return Form("Settings", (Group("Rules", rules), Group("Action cards", cards)))
