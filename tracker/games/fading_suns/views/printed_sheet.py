"""The printed sheet. Its goals are the fighter's own, before wounds and circumstances."""

from collections.abc import Iterator

from tracker.engine.state.modifiers import total
from tracker.engine.text import dotted, number, signed
from tracker.engine.views.card import Bar, Tile
from tracker.engine.views.printed_sheet import Line, PrintedSheet, Section, Tally, with_lines
from tracker.games.fading_suns.actions import other_actions
from tracker.games.fading_suns.attack.plan import (
    attack_plan,
    damage_dice,
    defence_plan,
    escape_plan,
)
from tracker.games.fading_suns.gm import corrections
from tracker.games.fading_suns.house import arts, flurry, graa
from tracker.games.fading_suns.model import wording
from tracker.games.fading_suns.model.content import CHARACTERISTICS, SKILLS
from tracker.games.fading_suns.model.sheet import Fighter, State
from tracker.games.fading_suns.rules import slots
from tracker.games.fading_suns.rules.rolls import GoalRoll
from tracker.games.fading_suns.rules.stats import strength_dice, trait
from tracker.games.fading_suns.rules.wielding import (
    Use,
    all_uses,
    known_actions,
    plain_attack,
    training_refusals,
    uses_of,
)

PASSIVE = "passive"
_WOUNDS = ("−2", "−4", "−6", "−8", "out")  # FS-30, FS-31
_PLAIN = {"melee": "A plain blow", "ranged": "One shot", "unarmed": "A plain blow"}


def _goal(plan: GoalRoll) -> str:
    return f"goal {number(plan.usual)}"


def figures(state: State, fighter: Fighter, use: Use) -> str:
    """Such as "goal 14 · 5d"."""
    if use.action.special == "footwork":
        return _goal(other_actions.footwork_plan(fighter, use.action))
    if not use.action.attacks:
        return ""
    dice = "" if use.action.dice is None else f"{total(damage_dice(fighter, use))}d"
    return dotted(_goal(attack_plan(state, fighter, use)), dice)


def action_lines(state: State, fighter: Fighter, *families: str) -> Iterator[Line]:
    for action in known_actions(state, fighter):
        if action.family not in families:
            continue
        barred = (refusal.reason for refusal in training_refusals(state, fighter, action))
        text = dotted(wording.action_text(action) or _PLAIN.get(action.means, ""), *barred)
        if action.special == "charge" and graa.charge_dice(state, fighter, 3).value > 1:
            text = text.replace("+1 die", "+2 dice")  # FS-53
        if action.passive:
            yield Line(action.name, text, PASSIVE)
        else:
            for use in uses_of(fighter, action):
                yield Line(use.name, text, figures(state, fighter, use))


def defence_lines(state: State, fighter: Fighter) -> Iterator[Line]:
    close = _goal(defence_plan(state, fighter, "dodge"))
    ranged = _goal(defence_plan(state, fighter, "dodge", close=False))
    yield Line("Dodge", "Any attack" if close == ranged else "Close attacks", close)
    if close != ranged:
        yield Line("Ranged dodge", "Shots and thrown weapons", ranged)
    if any(weapon.kind == "melee" for weapon in fighter.sheet.weapons):
        parry = _goal(defence_plan(state, fighter, "parry"))
        yield Line("Parry", "Close attacks, with a weapon in hand", parry)
    yield Line("Block", "Unarmed attacks", _goal(defence_plan(state, fighter, "block")))
    yield Line("Escape", "Grabs, throws and grips", _goal(escape_plan(state, fighter)))


def derived_lines(fighter: Fighter) -> Iterator[Line]:
    quickness = total(trait(fighter, "wits") + trait(fighter, "dexterity"))
    yield Line("Frenzy initiative", "An action every 10 phases", f"1d10 {signed(quickness)}")
    yield Line("Vitality", "With 4, 3, 2, 1 left: −2, −4, −6, −8", str(fighter.sheet.vitality))
    yield Line("Strength dice", "Part of every close attack", signed(strength_dice(fighter)))


def _art_lines(state: State, fighter: Fighter) -> Iterator[Line]:
    art = state.tables.art(fighter.sheet.art)
    if art is None or not state.settings.house_arts:
        return
    text = dotted(arts.columns_text(art), arts.special_text(art) if art.special else "")
    yield Line("", text, "locked out" if fighter.sheet.locked_out else "")
    longer = [count for count, why in graa.longer_flurries(state, fighter).items() if not why]
    for count in (2, *longer):
        each = ", ".join(number(total(penalty)) for penalty in flurry.penalties(fighter, count))
        yield Line(
            f"Flurry of {count}", "Punches for one action, once a round", f"penalties {each}"
        )


def _gear_lines(state: State, fighter: Fighter) -> Iterator[Line]:
    """Each weapon with its first attack, since a cut-out card has no list of basic actions."""
    sheet, uses = fighter.sheet, all_uses(state, fighter)
    for item in fighter.equipment:
        attacks = (figures(state, fighter, use) for use in uses if use.item == item)
        yield Line(item.weapon.name, wording.weapon_text(item.weapon), next(attacks, ""))
    if sheet.armour is not None:
        yield Line(sheet.armour.name, wording.armour_text(sheet.armour))
    if sheet.shield is not None:
        yield Line(sheet.shield.name, wording.shield_text(sheet.shield))


def _initiative(state: State, fighter: Fighter) -> Line:
    """FS-02, FS-18, FS-19."""
    if state.settings.method == "pure":
        wits = number(total(trait(fighter, "wits")))
        return Line("Initiative", "Roll against Wits + the skill to be used", f"{wits} + skill")
    if state.settings.method == "book":
        return Line("Initiative", "No roll: the skill to be used", "skill")
    quickness = total(trait(fighter, "wits") + trait(fighter, "dexterity"))
    times = state.settings.initiative_multiplier  # FS-03
    text = f"Add 1d10, and the opening action’s and weapon’s modifiers{f' ×{times}' * (times > 1)}"
    return Line("Initiative", f"{text}. An action every 10 phases", signed(quickness))


def _figures(state: State, fighter: Fighter) -> tuple[Tile, ...]:
    guards = {line.name: line.figure for line in defence_lines(state, fighter)}
    armour = fighter.sheet.armour
    return (
        Tile("Initiative", _initiative(state, fighter).figure.replace(" ", "")),
        *(Tile(k, guards.get(k, "–").removeprefix("goal ")) for k in ("Dodge", "Parry", "Block")),
        Tile("Armour", f"{armour.dice}d" if armour else "–"),
    )


def _tallies(state: State, fighter: Fighter) -> Iterator[Tally]:
    now, sheet = fighter.condition, fighter.sheet
    yield Tally(Bar("Vitality", now.vitality, sheet.vitality), _WOUNDS)
    yield Tally(Bar(state.settings.pool_name, now.wyrd, sheet.wyrd))
    if sheet.shield is not None:
        yield Tally(Bar("Shield", now.shield_hits, sheet.shield.hits))
    for item in fighter.equipment:
        if item.weapon.kind != "melee" and (item.weapon.shots or 0) > 1:
            yield Tally(Bar(item.weapon.name, item.carried.shots, item.weapon.shots or 0))


def _conditions(fighter: Fighter) -> tuple[Line, ...]:
    now = fighter.condition
    return (
        Line("Off balance", ticked=bool(now.off_balance.penalty)),
        Line("Prone", ticked=now.prone),
        Line("Gripped", ticked=now.gripped_by is not None),
        Line("Holding", ticked=bool(slots.holds(fighter))),
    )


def _brief(state: State, fighter: Fighter) -> Iterator[Line]:
    sheet = fighter.sheet
    for item, line in zip(fighter.equipment, _gear_lines(state, fighter), strict=False):
        metres = f"{item.weapon.short}/{item.weapon.long} m" * (item.weapon.kind != "melee")
        yield Line(line.name, dotted(line.figure, metres).replace(" ·", ","))
    plain = plain_attack(state, fighter)
    if plain is not None and plain.item is None:
        yield Line(plain.name, figures(state, fighter, plain).replace(" ·", ","))
    if sheet.shield is not None:
        yield Line("Shield", f"{sheet.shield.minimum}/{sheet.shield.maximum}")
    art = state.tables.art(sheet.art) if state.settings.house_arts else None
    for title, family in ((art.name if art else "Martial art", "martial"), ("Fencing", "fencing")):
        names = [each.name for each in known_actions(state, fighter) if each.family == family]
        if names or (art and family == "martial"):
            yield Line(title, ", ".join(names))


def _reminders(state: State) -> tuple[Line, ...]:
    points = Line(
        "Victory points",
        "1 for a success; 2 from 6 successes, 3 from 9, 4 from 12, 5 from 15, 6 at 18",
    )
    if state.settings.method != "frenzy":
        several = Line("Several actions", "Two give −4 to both, three −6 to all")
        return points, several, Line("Defences", "Each uses an action, at any time")
    return (
        points,
        Line("Jumping the gun", "A later action, 1 to 5 phases early: −4, then −6 for a second"),
        Line("Off balance", "A defence that spends a later action gives −2, then −4, to the next"),
    )


def printed_sheet(state: State, now: Fighter) -> PrintedSheet:
    fighter = corrections.fresh(now.change(effects=()))
    state = state.with_only(fighter)
    sheet = fighter.sheet
    stats = (
        Tile(name.capitalize() + " skill" * (name == "dodge"), number(total(trait(fighter, name))))
        for name in (*CHARACTERISTICS, *SKILLS)
    )
    strength = Line("Strength dice", "Part of every close attack", signed(strength_dice(fighter)))
    art = state.tables.art(sheet.art) if state.settings.house_arts else None
    martial = (*_art_lines(state, fighter), *action_lines(state, fighter, "martial"))
    sections = (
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
        conditions=_conditions(now),
        brief=tuple(_brief(state, fighter)),
        legend="Cross off a box for each point lost or spent",
        reminders=_reminders(state),
    )
