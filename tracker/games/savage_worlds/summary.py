"""The printed sheet, and a starter's one line."""

from collections.abc import Iterator

from tracker.engine.modifiers import total
from tracker.engine.text import dotted
from tracker.engine.views import Line, Section, Summary, Tile
from tracker.games.savage_worlds import arms, maneuvers, stats, strikes
from tracker.games.savage_worlds.edges import EDGES
from tracker.games.savage_worlds.figures import attack_text
from tracker.games.savage_worlds.house import legality, levels
from tracker.games.savage_worlds.house.builds import Style, picks_text
from tracker.games.savage_worlds.sheet import Fighter, State
from tracker.games.savage_worlds.strikes import Strike
from tracker.games.savage_worlds.words import ATTRIBUTES, CORE_SKILLS, LOCATIONS


def describe(fighter: Fighter) -> str:
    sheet = fighter.sheet
    return dotted(
        f"{sheet.rank.capitalize()} {'Wild Card' if sheet.wild_card else 'Extra'}",
        f"Parry {total(stats.parry(fighter))}",
        f"Toughness {stats.toughness_text(fighter)}",
        *(style.name for style in sheet.styles),
    )


def _skills(fighter: Fighter) -> Line:
    sheet = fighter.sheet
    core = ((name.capitalize(), sheet.trait(name)) for name in CORE_SKILLS)
    named = (*core, *((skill.name, skill) for skill in sheet.skills))
    known = (f"{name} {trait.text}" for name, trait in named if trait.die)
    return Line("Skills", ", ".join((*known, "others d4−2")))


def _weapons(state: State, fighter: Fighter) -> Iterator[Line]:
    fists = [arm for arm in arms.melee_arms(fighter) if arm.place is None][:1]
    for arm in (*arms.arms(fighter), *fists):
        strike = Strike(fighter.id, arm, ranged=arm.weapon.kind == "ranged")
        damage = strikes.damage_roll(fighter, strike).dice_text
        where = "" if arm.place is None else f"{arm.hand} hand" if arm.in_hand else arm.hand
        left = "" if arm.shots is None else f"{arm.shots} left"
        figure = f"{attack_text(state, fighter, strike)}, damage {damage}"
        yield Line(arm.weapon.name, dotted(arm.weapon.text * bool(where), where, left), figure)


def _protection(fighter: Fighter) -> Iterator[Line]:
    sheet = fighter.sheet
    yield from (Line(piece.name, piece.text) for piece in sheet.armour)
    if sheet.shield:
        yield Line(sheet.shield.name, sheet.shield.text)
    by_place = {each: stats.toughness(fighter, each) for each in LOCATIONS}
    if len(set(by_place.values())) > 1:
        yield Line("Toughness", ", ".join(f"{place} {value}" for place, value in by_place.items()))


def _edges(fighter: Fighter) -> Iterator[Line]:
    for edge in EDGES:
        if held := fighter.sheet.edge(edge):
            yield Line(edge.label(held), edge.summaries[held - 1])


def _house_edges(fighter: Fighter) -> Iterator[Line]:
    for build, edge in legality.builds_of(fighter.sheet):
        _, *bought = legality.purchases(build, edge)
        further = (each.edge.name.removesuffix(f" {edge.name}") for each in bought)
        kind = f"{build.principle.capitalize()} style" if isinstance(build, Style) else edge.name
        picks = picks_text(build.held_picks) or "no picks"
        yield Line(build.name, f"{', '.join((kind, *further))}: {picks}")


def _abilities(fighter: Fighter) -> Iterator[Line]:
    for ability in levels.learned(fighter):
        held = levels.level(fighter, ability)
        yield Line(ability.name, ability.text, f"level {held}" if held else "not active")


def _maneuvers(state: State, fighter: Fighter) -> Iterator[Line]:
    for offer in maneuvers.action_offers(state, fighter):
        yield Line(offer.label, offer.summary, offer.detail)


def summary(state: State, fighter: Fighter) -> Summary:
    sheet, state = fighter.sheet, state.change(facts={})  # Paper outlasts the light.
    tiles = (
        *(Tile(name.capitalize(), sheet.trait(name).text) for name in ATTRIBUTES),
        Tile("Rank", sheet.rank.capitalize()),
        Tile("Size", str(sheet.size)),
        Tile("Running", f"d{stats.running_die(fighter)}"),
    )
    gear = (*_weapons(state, fighter), *_protection(fighter))
    sections = (
        Section("Skills and gear", (_skills(fighter), *gear)),
        Section("Edges", (*_edges(fighter), *_house_edges(fighter))),
        Section("Injuries", tuple(Line(injury) for injury in fighter.condition.injuries)),
        # These explain the rules, for which a cut-out card has no room.
        Section("Abilities", tuple(_abilities(fighter)), common=True),
        Section("Maneuvers", tuple(_maneuvers(state, fighter)), common=True),
    )
    return Summary(tiles, tuple(section for section in sections if section.lines))
