"""The printed sheet, and the line that describes a starter."""

from collections.abc import Iterator

from tracker.engine.modifiers import total
from tracker.engine.text import counted, dotted, signed
from tracker.engine.views import Line, Section, Summary, Tile
from tracker.games.world_of_darkness import (
    arms,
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
from tracker.games.world_of_darkness.dice import dice_text
from tracker.games.world_of_darkness.forms import MERITS
from tracker.games.world_of_darkness.sheet import Fighter, State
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


def describe(fighter: Fighter) -> str:
    sheet = fighter.sheet
    styles = (f"{style.name} {style.dots(sheet)}" for style in house.styles_of(fighter))
    weapons = ", ".join(dict.fromkeys(weapon.name for weapon in sheet.weapons))
    return dotted("Kindred" if sheet.kindred else "Mortal", *styles, weapons)


def _in_hand(arm: arms.Arm) -> arms.Arm:
    gear = arm.gear if arm.in_hand else arm.gear.change(place="main")
    return arms.Arm(arm.weapon, gear, arm.owner, arm.slot)


def _weapon(state: State, fighter: Fighter, arm: arms.Arm) -> Line:
    weapon, blow = arm.weapon, Blow(fighter, _NOBODY, _in_hand(arm))
    styled = passives.at_best(state, blow)
    yards = "/".join(map(str, ranged.ranges(styled)))
    text = dotted(
        weapon.harm if arm is arms.BARE else arms.status(arm),
        f"{yards} yards" if weapon.shoots else "",
        f"{weapon.action}, {weapon.feed}" if weapon.is_gun else "",
        arms.PLACES[arm.gear.place] if arm.slot is not None else "",
    )
    plain, best = total(pools.own(blow)), total(pools.own(styled))
    return Line(arm.name, text, dice_text(plain) + (f", {best} in style" if best != plain else ""))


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


def _styles(state: State, fighter: Fighter) -> Iterator[Section]:
    for style in house.styles_of(fighter):
        lines = [
            Line(
                each.title,
                dotted(tags(each), each.summary),
                dotted(_figure(state, fighter, each), each.worked(fighter.sheet)),
            )
            for each in house.RANKS[style]
            if each.known_to(fighter)
        ]
        if refusal := lock.prerequisite_refusal(state, fighter, style):
            lines.append(Line("Not usable", refusal.reason))
        yield Section(house.dotted_name(style, fighter), tuple(lines))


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
    uses = "1 Vitae heals 2 bashing or 1 lethal, or adds 2 dice. Guns deal bashing"
    yield Line(f"Blood Potency {sheet.blood_potency}", uses, vitae)
    if dots := sheet.celerity:
        text = f"1 Vitae, this turn: attackers −{dots}, Initiative +{dots}"
        speed = stats.speed(fighter.with_turn(celerity=True))
        yield Line(f"Celerity {dots}", text, f"Speed {speed}")
    for each in kindred.LASTING:
        if dots := each.dots(fighter):
            cost = "1 Vitae and the action" if each.takes_action else "1 Vitae"
            figure = signed(dots) if each.takes_action else ""
            yield Line(each.name, f"{cost}, for the fight: {each.summary}", figure)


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


def _traits(fighter: Fighter, names: tuple[str, ...]) -> str:
    return ", ".join(f"{name.capitalize()} {getattr(fighter.sheet, name)}" for name in names)


def _armour(state: State, fighter: Fighter) -> Tile:
    if worn := fighter.sheet.armour:
        return Tile("Armour", f"{worn.general}/{worn.ballistic}", tip=worn.name)
    natural = passives.next_attack_on(state, fighter).natural_armour
    return Tile("Armour", f"{natural}/{natural}" if natural else "–")


def summary(state: State, fighter: Fighter) -> Summary:
    sheet, worn = fighter.sheet, fighter.sheet.armour
    flags = (name for name in ("breathless", "boneless") if getattr(sheet, name))
    traits = [
        Line("Attributes", _traits(fighter, stats.ATTRIBUTES)),
        Line("Skills", _traits(fighter, stats.SKILLS)),
        Line("Body", dotted(f"Size {sheet.size}", *flags), counted(fighter.health, "box", "boxes")),
    ]
    if worn:
        traits.append(Line(worn.name, "Bulletproof" if worn.bulletproof else "Armour"))
    claws = [arms.Arm(arms.PROTEAN_CLAWS)] if sheet.kindred and sheet.claws else []
    weapons = (*arms.carried_by(fighter), arms.BARE, *claws)
    sections = (
        Section("Attacks", tuple(_weapon(state, fighter, arm) for arm in weapons)),
        *_styles(state, fighter),
        Section("Merits", tuple(_merits(fighter))),
        Section("Kindred", tuple(_kindred(fighter))),
        Section("Traits", tuple(traits), common=True),
        Section("Open to everyone", _base_actions(fighter), common=True),
    )
    tiles = (
        Tile("Defense", str(total(defense.on_sheet(fighter)))),
        Tile("Initiative", signed(sheet.dexterity + sheet.composure)),
        Tile("Speed", str(stats.speed(fighter))),
        _armour(state, fighter),
    )
    return Summary(tiles, tuple(section for section in sections if section.lines))
