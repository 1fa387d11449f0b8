"""The printed sheet. Its goals are the fighter's own, before wounds and circumstances."""

from collections.abc import Iterator
from typing import get_args

from tracker.engine.play.conditions import boxes_of
from tracker.engine.state.modifiers import total
from tracker.engine.text import dotted, number, signed
from tracker.engine.views.card import Tile
from tracker.engine.views.printed_sheet import Line, PrintedSheet, Section, Tally, with_lines
from tracker.games.fading_suns.attack import defend
from tracker.games.fading_suns.attack.plan import (
    defence_plan,
    escape_plan,
)
from tracker.games.fading_suns.gm import corrections
from tracker.games.fading_suns.house import arts, flurry, graa
from tracker.games.fading_suns.model import wording
from tracker.games.fading_suns.model.content import ASSUMED, CHARACTERISTICS, SKILLS, Art, Defence
from tracker.games.fading_suns.model.gear import Weapon
from tracker.games.fading_suns.model.sheet import VITAL_LEVELS, Fighter, State
from tracker.games.fading_suns.rules import paying, slots, wielding
from tracker.games.fading_suns.rules.conditions import CONDITIONS
from tracker.games.fading_suns.rules.pools import pools
from tracker.games.fading_suns.rules.rolls import BEST_DIE, vp_of
from tracker.games.fading_suns.rules.stats import frenzy_traits, penalty_at, strength_dice, trait
from tracker.games.fading_suns.views.attacks import figures, goal_text

_PLAIN = {"melee": "A plain blow", "ranged": "One shot", "unarmed": "A plain blow"}


def action_lines(state: State, fighter: Fighter, *families: str) -> Iterator[Line]:
    for action in wielding.known_actions(state, fighter):
        if action.family not in families:
            continue
        barred = (refusal.reason for refusal in wielding.training_refusals(state, fighter, action))
        text = wording.action_text(action, graa.dice_per_3_metres(state, fighter))
        text = dotted(text or _PLAIN.get(action.means, ""), *barred)
        if action.passive:
            yield Line(action.name, text, "passive")
        else:
            for use in wielding.uses_of(fighter, action):
                yield Line(use.name, text, dotted(*figures(state, fighter, use)))


def defence_lines(state: State, fighter: Fighter) -> Iterator[Line]:
    close = goal_text(defence_plan(state, fighter, "dodge"))
    ranged = goal_text(defence_plan(state, fighter, "dodge", close=False))
    yield Line("Dodge", "Any attack" if close == ranged else "Close attacks", close)
    if close != ranged:
        yield Line("Ranged dodge", "Shots and thrown weapons", ranged)
    if "parry" in defend.kinds(fighter):
        parry = goal_text(defence_plan(state, fighter, "parry"))
        yield Line("Parry", "Close attacks, with a weapon in hand", parry)
    yield Line("Block", "Unarmed attacks", goal_text(defence_plan(state, fighter, "block")))
    yield Line("Escape", "Grabs, throws and grips", goal_text(escape_plan(state, fighter)))


def _art(state: State, fighter: Fighter) -> Art | None:
    return state.tables.art(fighter.sheet.art) if state.settings.house_arts else None


def _art_text(art: Art) -> str:
    return dotted(arts.columns_text(art), arts.special_text(art) if art.special else "")


def training(state: State, fighter: Fighter) -> Iterator[Line]:
    if art := _art(state, fighter):
        yield Line(art.name, _art_text(art))
    for action in wielding.known_actions(state, fighter):
        if action.learned:
            text = wording.action_text(action, graa.dice_per_3_metres(state, fighter))
            yield Line(action.name, text)


def _art_lines(state: State, fighter: Fighter, art: Art) -> Iterator[Line]:
    yield Line("", _art_text(art), "locked out" if fighter.sheet.locked_out else "")
    longer = [count for count, why in graa.longer_flurries(state, fighter).items() if not why]
    for count in (2, *longer):
        each = ", ".join(number(total(penalty)) for penalty in flurry.penalties(fighter, count))
        yield Line(
            f"Flurry of {count}", "Punches for one action, once a round", f"penalties {each}"
        )


def _weapons(state: State, fighter: Fighter) -> Iterator[tuple[Weapon, tuple[str, ...]]]:
    """Each weapon with its first attack, since a cut-out card has no list of basic actions."""
    for item in fighter.equipment:
        uses = (use for use in wielding.all_uses(state, fighter) if use.item == item)
        yield item.weapon, next((figures(state, fighter, use) for use in uses), ())


def _other_traits(fighter: Fighter) -> tuple[Line, ...]:
    """Those that have been entered, in one line."""
    sheet = fighter.sheet
    entered = (name for name in ASSUMED if not sheet.is_assumed(name))
    levels = [f"{wording.trait_name(name)} {total(trait(fighter, name))}" for name in entered]
    levels += (f"{skill.name} {skill.level}" for skill in sheet.skills)
    return (Line("Other traits", ", ".join(levels)),) * bool(levels)


def _gear_lines(state: State, fighter: Fighter) -> Iterator[Line]:
    sheet = fighter.sheet
    for weapon, attack in _weapons(state, fighter):
        yield Line(weapon.name, wording.weapon_text(weapon), dotted(*attack))
    if sheet.armour is not None:
        yield Line(sheet.armour.name, wording.armour_text(sheet.armour))
    if sheet.shield is not None:
        yield Line(sheet.shield.name, wording.shield_text(sheet.shield))


def _initiative(state: State, fighter: Fighter, plus: str = " + ") -> Line:
    """How they set their initiative under the chosen method (FS-02, FS-18, FS-19)."""
    if state.settings.method == "pure":
        wits = number(total(trait(fighter, "wits")))
        return Line("Initiative", "Roll against Wits + the skill to be used", f"{wits}{plus}skill")
    if state.settings.method == "book":
        return Line("Initiative", "No roll: the skill to be used", "skill")
    quickness = total(frenzy_traits(fighter))
    times = state.settings.initiative_multiplier  # FS-03
    text = f"Add 1d10, and the opening action’s and weapon’s modifiers{f' ×{times}' * (times > 1)}"
    return Line("Initiative", f"{text}. An action every 10 phases", signed(quickness))


def _figures(state: State, fighter: Fighter) -> tuple[Tile, ...]:
    armour, goals = fighter.sheet.armour, dict.fromkeys(get_args(Defence), "–")
    for kind in defend.kinds(fighter):
        goals[kind] = number(defence_plan(state, fighter, kind).usual)
    return (
        Tile("Initiative", _initiative(state, fighter, plus="+").figure),
        *(Tile(kind.capitalize(), goal) for kind, goal in goals.items()),
        Tile("Armour", f"{armour.dice}d" if armour else "–"),
    )


def _tallies(state: State, fighter: Fighter) -> Iterator[Tally]:
    vitality, wyrd, shield, *ammunition = pools(state, fighter)
    wounds = (signed(penalty_at(left)) for left in range(VITAL_LEVELS - 1, 0, -1))  # FS-30
    yield from (Tally.of(vitality, (*wounds, "out")), Tally.of(wyrd))
    if fighter.sheet.shield is not None:
        yield Tally.of(shield)
    for weapon, shots in zip(fighter.sheet.weapons, ammunition, strict=True):
        if weapon.kind != "melee" and shots.most > 1:
            yield Tally.of(shots)


def _brief(state: State, fighter: Fighter, art: Art | None) -> Iterator[Line]:
    sheet = fighter.sheet
    for weapon, attack in _weapons(state, fighter):
        metres = () if weapon.kind == "melee" else (f"{weapon.short}/{weapon.long} m",)
        yield Line(weapon.name, ", ".join((*attack, *metres)))
    plain = wielding.plain_attack(state, fighter)
    if plain is not None and plain.item is None:
        yield Line(plain.name, ", ".join(figures(state, fighter, plain)))
    yield from _other_traits(fighter)
    if sheet.shield is not None:
        yield Line("Shield", f"{sheet.shield.minimum}/{sheet.shield.maximum}")
    for title, family in ((art.name if art else "Martial art", "martial"), ("Fencing", "fencing")):
        names = [
            each.name for each in wielding.known_actions(state, fighter) if each.family == family
        ]
        if names or (art and family == "martial"):
            yield Line(title, ", ".join(names))


def _victory_points() -> Line:
    """The successes at which each further VP comes (FS-22)."""
    first, *more, last = (n for n in range(2, BEST_DIE + 1) if vp_of(n) > vp_of(n - 1))
    steps = ", ".join(f"{vp_of(n)} from {n}" for n in more)
    text = f"{vp_of(1)} for a success; {vp_of(first)} from {first} successes, {steps}"
    return Line("Victory points", f"{text}, {vp_of(last)} at {last}")


def _timing_reminders(state: State, fighter: Fighter) -> Iterator[Line]:
    if state.settings.method != "frenzy":
        two, three = (signed(total(slots.multiple_actions(count))) for count in (2, 3))
        yield Line("Several actions", f"Two give {two} to both, three {three} to all")
        yield Line("Defences", "Each uses an action, at any time")
        return
    first, second = (signed(slots.jump_penalty(fighter.with_turn(jumps=n)).value) for n in (0, 1))
    early = f"A later action, 1 to {slots.JUMP_REACH} phases early"
    yield Line("Jumping the gun", f"{early}: {first}, then {second} for a second")
    first, second = (signed(paying.next_off_balance(earlier)) for earlier in (0, 1))
    text = f"A defence that spends a later action gives {first}, then {second}, to the next"
    yield Line("Off balance", text)


def printed_sheet(state: State, now: Fighter) -> PrintedSheet:
    fighter = corrections.fresh(state, now.change(effects=()))
    state = state.with_only(fighter)
    sheet = fighter.sheet
    stats = (
        Tile(name.capitalize() + " skill" * (name == "dodge"), number(total(trait(fighter, name))))
        for name in (*CHARACTERISTICS, *SKILLS)
    )
    strength = Line("Strength dice", "Part of every close attack", signed(strength_dice(fighter)))
    art = _art(state, fighter)
    of_art = _art_lines(state, fighter, art) if art else ()
    martial = (*of_art, *action_lines(state, fighter, "martial"))
    sections = (
        Section("Traits", _other_traits(fighter)),
        Section("Gear", tuple(_gear_lines(state, fighter))),
        Section(art.name if art else "Martial art", martial),
        Section("Fencing", tuple(action_lines(state, fighter, "fencing"))),
        Section("Defences", tuple(defence_lines(state, fighter)), common=True),
        Section("Basics", (_initiative(state, fighter), strength), common=True),
        Section(
            "Basic actions", tuple(action_lines(state, fighter, "basic", "house")), common=True
        ),
    )
    return PrintedSheet(
        stats=tuple(stats),
        sections=with_lines(sections),
        kind="" if sheet.species == "Other" else sheet.species,
        figures=_figures(state, fighter),
        tallies=tuple(_tallies(state, now)),
        conditions=boxes_of(CONDITIONS, now),
        brief=tuple(_brief(state, fighter, art)),
        legend="Cross off a box for each point lost or spent",
        reminders=(_victory_points(), *_timing_reminders(state, fighter)),
    )
