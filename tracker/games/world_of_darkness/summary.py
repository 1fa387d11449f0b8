"""A fighter on paper."""

from collections.abc import Iterator, Sequence

from tracker.engine.state.modifiers import total
from tracker.engine.text import dotted, signed
from tracker.engine.views.card import Bar, Tile
from tracker.engine.views.printed_sheet import Line, PrintedSheet, Section, Tally, with_lines
from tracker.games.world_of_darkness import (
    arms,
    card,
    corrections,
    defense,
    house,
    kindred,
    lock,
    passives,
    pools,
    ranged,
    series,
    stats,
)
from tracker.games.world_of_darkness.attack import opening_blow
from tracker.games.world_of_darkness.blow import LOCATIONS, Blow
from tracker.games.world_of_darkness.rolls import dice_text
from tracker.games.world_of_darkness.sheet import Fighter, State
from tracker.games.world_of_darkness.sheet_form import MERITS
from tracker.games.world_of_darkness.style_offers import tags
from tracker.games.world_of_darkness.styles import (
    ANYTHING,
    Attack,
    Dodging,
    Maneuver,
    Response,
    Stance,
)

_NOBODY = Fighter(name="Nobody")


def _in_hand(arm: arms.Arm) -> arms.Arm:
    gear = arm.gear if arm.in_hand else arm.gear.change(place="main")
    return arms.Arm(arm.weapon, gear, arm.owner, arm.slot)


def _name(arm: arms.Arm) -> str:
    return f"Off-hand {arm.name.lower()}" if arm.gear.place == "off" else arm.name


def _yards(blow: Blow) -> str:
    return f"{'/'.join(map(str, ranged.ranges(blow)))} yards" if blow.arm.weapon.shoots else ""


def _weapon(state: State, fighter: Fighter, arm: arms.Arm) -> Line:
    weapon, blow = arm.weapon, Blow(fighter, _NOBODY, _in_hand(arm))
    styled = passives.at_best(state, blow)
    text = dotted(
        weapon.harm if arm is arms.BARE else arms.rating(weapon),
        _yards(blow) + f", {_yards(styled)} in style" * (_yards(styled) != _yards(blow)),
        "Defense +1 in hand" * (weapon.is_polearm and not arm.in_hand),  # WD-109
        f"{weapon.action}, {weapon.feed}" if weapon.is_gun and arm.gear.place != "off" else "",
    )
    plain, best = total(pools.own(blow)), total(pools.own(styled))
    return Line(_name(arm), text, dice_text(plain) + f", {best} in style" * (best != plain))


def _figure(state: State, fighter: Fighter, maneuver: Maneuver) -> str:
    usual = total(defense.on_sheet(fighter))
    owned = (*arms.carried_by(fighter), arms.BARE)
    usable = [_in_hand(arm) for arm in owned if maneuver.works_with(fighter, arm.weapon)]
    match maneuver:
        case Stance():
            return f"Defense {usual + maneuver.defense}"
        case Dodging():
            return f"Defense {2 * usual}"
        case Attack() if usable:
            arm = arms.BARE if maneuver.style.needs is ANYTHING else usable[0]
            blow = opening_blow(maneuver, fighter, _NOBODY, arm)
            aimed_at = LOCATIONS.get(blow.location, 0)
            return dice_text(total(pools.own(passives.at_best(state, blow))) + aimed_at)
        case Response() if usable:
            blow = Blow(fighter, _NOBODY, usable[0])
            blow = passives.at_best(state, maneuver.counter(blow)) if maneuver.counter else blow
            return dice_text(total(pools.own(blow)))
    return ""


def _styles(state: State, fighter: Fighter, now: Fighter) -> Iterator[Section]:
    locked, stance = house.STYLES.get(now.turn.style), house.stance_of(now)
    for style in house.styles_of(fighter):
        lines = [
            Line(
                each.title,
                dotted(tags(each).removeprefix("Passive"), each.summary),
                dotted(_figure(state, fighter, each), each.worked(fighter.sheet)),
                ticked=each is stance if isinstance(each, Stance) else None,
            )
            for each in house.RANKS[style]
            if each.known_to(fighter)
        ]
        if refusal := lock.prerequisite_refusal(state, fighter, style):
            lines.append(Line("Not usable", refusal.reason))
        yield Section(house.dotted_name(style, fighter), tuple(lines), ticked=style is locked)


def _merits(fighter: Fighter) -> Iterator[Line]:
    for field, (name, text) in MERITS.items():
        if getattr(fighter.sheet, field):
            yield Line(name, text, _second_pistol(fighter) if field == "gunslinger" else "")


def _second_pistol(fighter: Fighter) -> str:
    if not series.has_two_pistols(fighter):
        return ""
    blow = series.with_other_hand(Blow(fighter, _NOBODY, arms.held(fighter)[0]))
    return dice_text(total(pools.own(blow)))


def _kindred(fighter: Fighter) -> Iterator[Line]:
    sheet = fighter.sheet
    if not sheet.kindred:
        return
    vitae = f"{stats.most_vitae(sheet)} Vitae, {stats.vitae_per_turn(sheet)} a turn"
    uses = "One Vitae heals 2 bashing or 1 lethal, or adds 2 dice. Guns deal bashing"
    yield Line(f"Blood Potency {sheet.blood_potency}", uses, vitae)
    if dots := sheet.celerity:
        text = f"One Vitae, this turn: attackers −{dots}, Initiative +{dots}"
        speed = stats.speed(fighter.with_turn(celerity=True))
        yield Line(f"Celerity {dots}", text, f"Speed {speed}")
    for each in kindred.LASTING:
        if dots := each.dots(fighter):
            cost = "One Vitae and the action" if each.takes_action else "One Vitae"
            name = f"{each.name} {dots}" if each.takes_action else each.name
            yield Line(name, f"{cost}, for the fight: {each.summary}")


def _base_actions(fighter: Fighter) -> tuple[Line, ...]:
    usual = total(defense.on_sheet(fighter))
    dodging = usual + defense.dodge_bonus(fighter, defense.dodges(fighter)[0], usual).value
    wrestling = dice_text(total(pools.own(Blow(fighter, _NOBODY, arms.BARE, "grab"))))
    twice_speed = f"{2 * stats.speed(fighter)} yards"
    return (
        Line("Dodge", "The action, at any time", f"Defense {dodging}"),
        Line("All-out attack", "Exposed: no Defense this turn", "+2 dice"),
        Line("Charge", "Exposed: run, then make a close attack", twice_speed),
        Line("Grab", "Less Defense; one success holds", wrestling),
        Line("Overpower, break free", "Less the foe’s Strength", wrestling),
        Line("Willpower", "One point a turn", "+3 dice or +2 Defense"),
    )


def _armour(state: State, fighter: Fighter) -> Tile:
    if worn := fighter.sheet.armour:
        return Tile("Armour", f"{worn.general}/{worn.ballistic}", tip=worn.name)
    natural = passives.next_attack_on(state, fighter).natural_armour
    return Tile("Armour", f"{natural}/{natural}" if natural else "–")


def _traits(fighter: Fighter) -> Iterator[Line]:
    sheet = fighter.sheet
    skills = (f"{name.capitalize()} {getattr(sheet, name)}" for name in stats.SKILLS)
    flags = (name for name in ("breathless", "boneless") if getattr(sheet, name))
    yield Line("Skills", ", ".join(skills))
    yield Line("Body", dotted(f"Size {sheet.size}", *flags))
    if worn := sheet.armour:
        kind = "Bulletproof" if worn.bulletproof else "Armour"
        yield Line(worn.name, kind, f"{worn.general}/{worn.ballistic}")


def _tallies(fighter: Fighter, rested: Fighter) -> Iterator[Tally]:
    now, sheet = fighter.condition, fighter.sheet
    yield Tally(card.health(fighter), ("−1", "−2", "−3"))  # WD-27
    yield Tally(Bar("Willpower", now.willpower, sheet.willpower))
    yield Tally(Bar("Vitae", now.vitae, stats.most_vitae(sheet)))
    for arm, issued in zip(arms.carried_by(fighter), arms.carried_by(rested), strict=True):
        if arm.weapon.shoots and arm.weapon.capacity > 1:
            yield Tally(Bar(_name(issued), arm.gear.rounds, arm.weapon.capacity))


def _conditions(fighter: Fighter) -> tuple[Line, ...]:
    return (
        Line("Defense used", ticked=fighter.turn.defense == "used"),
        Line("Prone", ticked=fighter.condition.prone),
        Line("Grappled", ticked=bool(fighter.condition.holds)),
        Line("Holding", ticked=fighter.turn.action == "holding"),
    )


def _brief(fighter: Fighter, weapons: Sequence[arms.Arm]) -> Iterator[Line]:
    for arm in weapons:
        if arm is not arms.BARE or len(weapons) == 1 or fighter.sheet.brawl > 2:
            blow = Blow(fighter, _NOBODY, _in_hand(arm))
            rating = arms.rating(arm.weapon).removeprefix("0")
            yards = _yards(blow) if arm.gear.place != "off" else ""
            parts = (dice_text(total(pools.own(blow))), rating, yards)
            yield Line(_name(arm), ", ".join(filter(None, parts)))
    styles = (f"{style.name} {style.dots(fighter.sheet)}" for style in house.styles_of(fighter))
    others = (line.name for line in (*_merits(fighter), *_kindred(fighter)))
    yield Line("", ", ".join((*styles, *others)))


_REMINDERS = (
    Line("Style lock", "Using a style bars all others for the turn. Iron Skin is exempt"),
    Line("Exposed", "Refused once Defense is used. No Defense for the rest of the turn"),
    Line("Responsive", "Needs an unspent action, and an equal Initiative or a higher one held"),
)


def summary(state: State, now: Fighter) -> PrintedSheet:
    fighter = corrections.fresh(state, now.change(effects=()))
    sheet = fighter.sheet
    claws = [arms.Arm(arms.PROTEAN_CLAWS)] if sheet.kindred and sheet.claws else []
    weapons = (*arms.carried_by(fighter), arms.BARE, *claws)
    sections = (
        Section("Attacks", tuple(_weapon(state, fighter, arm) for arm in weapons)),
        *_styles(state, fighter, now),
        Section("Merits", tuple(_merits(fighter))),
        Section("Kindred", tuple(_kindred(fighter))),
        Section("Traits", tuple(_traits(fighter)), common=True),
        Section("Open to everyone", _base_actions(fighter), common=True),
    )
    return PrintedSheet(
        stats=tuple(
            Tile(name.capitalize(), str(getattr(sheet, name))) for name in stats.ATTRIBUTES
        ),
        sections=with_lines(sections),
        kind="Kindred" if sheet.kindred else "mortal",
        figures=(
            Tile("Defense", str(total(defense.on_sheet(fighter)))),
            Tile("Initiative", signed(sheet.dexterity + sheet.composure)),
            Tile("Speed", str(stats.speed(fighter))),
            _armour(state, fighter),
        ),
        tallies=tuple(_tallies(now, fighter)),
        conditions=_conditions(now),
        brief=tuple(_brief(fighter, weapons)),
        legend="Tick a style when it locks · / bashing, X lethal, * aggravated",
        reminders=_REMINDERS,
    )
