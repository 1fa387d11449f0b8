"""The printed sheet."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from tracker.engine.modifiers import total
from tracker.engine.text import dotted, number, signed
from tracker.engine.views import Line, Section, Summary, Tile
from tracker.games.gurps import blows, defenses, hands, locations, maneuvers, stats, strikes
from tracker.games.gurps.blows import Blow
from tracker.games.gurps.card import speed_text
from tracker.games.gurps.condition import Condition
from tracker.games.gurps.gear import REGIONS, Mode, Weapon
from tracker.games.gurps.house import cinematic, styles
from tracker.games.gurps.rolls import dice_text
from tracker.games.gurps.sheet import Fighter, State, Trait
from tracker.games.gurps.strikes import Strike

TRAITS: dict[Trait, str] = {
    "Combat Reflexes": "+1 to every defense; +6 to recover from surprise",
    "Trained by a Master": "A master: halves Rapid Strike and repeated parries",
    "Weapon Master": "A master: also more ST-based damage, and cheaper blocks",
    "Gunslinger": "Acc without aiming; Prediction Shots",
    "Ambidexterity": "No off-hand penalty",
    "Danger Sense": "A master with it defends against the rear",
    "High Pain Threshold": "No shock; +3 against knockdown",
    "Indomitable": "+5 in a Contest of Wills",
    "Unfazeable": "+5 in a Contest of Wills",
    "Timed Defense": "A master with it has no −2 against the rear",
    "Dual-Weapon Defense": "A master with it has no −1 against two weapons",
}
LEVELLED = {
    "extra_attack": ("Extra Attack", "One more attack for each level"),
    "esp_talent": ("ESP Talent", "Adds to Precognitive Parry"),
    "combat_sense": ("Combat Sense", "Adds when Waits fire together"),
    "fearlessness": ("Fearlessness", "Adds in a Contest of Wills"),
    "enhanced_dodge": ("Enhanced Dodge", "Adds to Dodge"),
    "enhanced_parry": ("Enhanced Parry", "Adds to Parry"),
    "enhanced_block": ("Enhanced Block", "Adds to Block"),
}


def describe(fighter: Fighter) -> str:
    sheet = fighter.sheet
    best = max(sheet.skills, key=lambda skill: (skill.kind != "other", skill.level), default=None)
    return dotted(
        sheet.styles[0].name if sheet.styles else "",
        f"{best.name} {best.level}" if best else "",
        f"Speed {speed_text(sheet)}",
        f"{sheet.max_hp} HP",
        f"DR {dr}" if (dr := locations.dr(sheet, "torso")) else "",
    )


def _stats(fighter: Fighter) -> Iterator[Tile]:
    sheet = fighter.sheet
    for name in ("ST", "DX", "IQ", "HT", "Will", "Per"):
        yield Tile(name, str(stats.attribute(fighter, name).value))
    yield from (Tile("Speed", speed_text(sheet)), Tile("Move", str(stats.usual_move(sheet))))
    for stroke in ("thrust", "swing"):
        yield Tile(stroke.capitalize(), dice_text(*stats.st_damage(sheet, stroke)))
    if sheet.sm:
        yield Tile("SM", signed(sheet.sm))
    if sheet.encumbrance:
        yield Tile("Encumbrance", str(sheet.encumbrance))


def _reach(mode: Mode) -> str:
    ends = dict.fromkeys(str(yards or "C") for yards in (mode.min_reach, mode.max_reach))
    return f"reach {'-'.join(ends)}"


def _attack(state: State, fighter: Fighter, strike: Strike) -> Line:
    damage = blows.damage_roll(state, Blow(fighter.id, fighter.id, strike)).call
    damage = {"grapple": "−4 DX to the foe", "slam": "HP × speed / 100 dice"}.get(
        strike.kind, damage
    )
    details = _reach(strike.mode)
    if gun := strike.gun:
        details = (
            f"Acc {gun.acc}, range {gun.half_damage}/{gun.max_range}, RoF {gun.rof}, "
            f"{gun.shots} shots ({gun.reload_turns}), Bulk {number(gun.bulk)}, Rcl {gun.rcl}"
        )
    return Line(strike.label, f"{damage}, {details}", number(total((strike.level, *strike.to_hit))))


def _guard(fighter: Fighter, weapon: Weapon) -> Line:
    if weapon.is_shield:
        level = total(defenses.block(fighter, weapon).usual)
        return Line(f"Block, {weapon.name}", f"DB {weapon.db} adds to every defense", str(level))
    level = total(defenses.parry(fighter, weapon, hands.issued(weapon)).usual)
    kind = dotted("unbalanced" * weapon.unbalanced, "fencing" * weapon.fencing)
    return Line(f"Parry, {weapon.name}", kind, str(level))


def _defenses(fighter: Fighter) -> Iterator[Line]:
    yield Line("Dodge", "+3 with a retreat", number(total(defenses.dodge(fighter).usual)))
    yield from (_guard(fighter, weapon) for weapon in fighter.sheet.weapons if not weapon.gun)
    thrust, swing = (
        max(parry.total for parry in defenses.bare_parries(fighter, swung=swung))
        for swung in (False, True)
    )
    worse = f"{number(swing)} against a swing" if swing < thrust else ""
    yield Line("Parry, bare hand", worse, number(thrust))


def _armor(fighter: Fighter) -> Line:
    sheet = fighter.sheet
    ranked = sorted(REGIONS, key=lambda region: -locations.dr(sheet, region))
    groups = [(dr, list(at)) for dr, at in groupby(ranked, partial(locations.dr, sheet))]
    places = [f"DR {dr} {', '.join(regions)}" for dr, regions in groups[:-1]]
    others = (
        f"{layer.name} is {layer.other_dr} against {', '.join(layer.other_types)}"
        for layer in sheet.armor
        if layer.other_types
    )
    name = ", ".join(layer.name for layer in sheet.armor) or "No armor"
    return Line(name, dotted(*places, f"DR {groups[-1][0]} elsewhere", *others))


def _skills(fighter: Fighter) -> Iterator[Line]:
    sheet = fighter.sheet
    if sheet.skills:
        yield Line("Skills", ", ".join(f"{skill.name} {skill.level}" for skill in sheet.skills))
    if sheet.techniques:
        trained = (f"{each.name} ({each.skill}) {each.level}" for each in sheet.techniques)
        yield Line("Techniques", ", ".join(trained))


def _traits(fighter: Fighter) -> Iterator[Line]:
    sheet = fighter.sheet
    yield from (Line(trait, TRAITS[trait]) for trait in sheet.traits)
    for field, (name, text) in LEVELLED.items():
        if level := getattr(sheet, field):
            yield Line(name, text, str(level))
    yield from (Line(perk, cinematic.PERKS[perk][3]) for perk in sheet.perks)
    yield from (
        Line(f"No-Nuisance, {name}", "No roll at 16 or better") for name in sheet.no_nuisance
    )


def _styles(fighter: Fighter) -> Iterator[Line]:
    for style in fighter.sheet.styles:
        yield Line(style.name, ", ".join((*style.skills, *style.techniques)))
        for move in style.moves:
            name = maneuvers.PRESETS.get(move.maneuver, move.maneuver)
            yield Line(move.name, dotted(name, styles.choices_text(move)))


def summary(state: State, fighter: Fighter) -> Summary:
    """The figures are those of the fighter unhurt; the card has them as they stand."""
    sheet = fighter.sheet
    rested = fighter.change(effects=(), condition=Condition(hp=sheet.max_hp, fp=sheet.max_fp))
    state = state.with_combatant(rested)
    drawn = (
        strike
        for weapon in sheet.weapons
        for strike in strikes.with_weapon(rested, weapon, hands.issued(weapon).change(place="main"))
    )
    bare = (strike for strike in strikes.strikes(rested) if strike.id != "other punch")
    melee = [weapon for weapon in sheet.weapons if weapon.is_melee][:1]
    hilts = (strikes.pummel(rested, weapon, hands.issued(weapon)) for weapon in melee)
    offers = list(maneuvers.offers(state, fighter.id))
    attack = partial(_attack, state, rested)
    feats = (Line(o.label, o.summary) for o in offers if o.rule in ("GU-75", "GU-76", "GU-77"))
    basics = (
        Line(group, dotted(*(f"{o.label} ({o.summary})" for o in offers if o.group == group)))
        for group in ("Attacks", "Feints", "Maneuvers")
    )
    sections = (
        Section("Weapons and armor", (*map(attack, drawn), _armor(rested))),
        Section("Unarmed", tuple(map(attack, (*hilts, *bare))), common=bool(sheet.weapons)),
        Section("Defenses", tuple(_defenses(rested)), common=True),
        Section("Training", (*_skills(rested), *feats, *_traits(rested), *_styles(rested))),
        Section("Anyone can", tuple(basics), common=True),
    )
    return Summary(tuple(_stats(rested)), tuple(section for section in sections if section.lines))
