"""A combatant's card."""

from tracker.engine.views.card import Bar, Boxes, Card, Chip, Mark, Pips, Row, Tile, Timer
from tracker.games.stances import rolls, stats
from tracker.games.stances.maneuvers import STANCES
from tracker.games.stances.sheet import HALVES, MAX_CHARGES, Fighter, State, halves

_MOST_BOXES = 16


def _hits(fighter: Fighter) -> Boxes | Bar:
    hits, most = fighter.condition.hits, fighter.sheet.hits
    if most > _MOST_BOXES * HALVES:
        return Bar("Hits", hits, most, per=HALVES, field="hits")
    kinds: tuple[Mark, ...] = ("", "half", "full")
    marks = tuple(kinds[min(max(hits - start, 0), HALVES)] for start in range(0, most, HALVES))
    return Boxes("Hits", marks, halves(hits), "hits")


def _dice_tile(state: State, fighter: Fighter) -> Tile:
    own_side, enemies = rolls.head_count(state, fighter)
    modifiers = rolls.dice_modifiers(fighter, own_side, max(enemies, 1))
    dice = rolls.StanceRoll(
        who=fighter.id, id="", what="", modifiers=modifiers, verdicts=("", "", "")
    )
    return Tile("Dice", str(dice.total), dice.total - 2, modifiers=modifiers)


def card(state: State, fighter: Fighter) -> Card:
    stance, now = state.stance(fighter), fighter.condition
    multiplier, blow = stats.MULTIPLIERS[now.charges], stats.blow(stance, now.charges)
    rows: list[Row] = [
        (
            Chip(stance.name, "stance", "Stance", menu=STANCES),
            Pips("Charges", now.charges, MAX_CHARGES, f"×{multiplier}", "charges", counts_up=True),
        ),
        (_hits(fighter),),
        (
            Tile(
                "Blow", halves(blow), multiplier - 1, tip=f"{halves(stance.damage)} × {multiplier}"
            ),
            _dice_tile(state, fighter),
            Tile("Breaks", halves(stance.threshold), tip="The damage that breaks a charge"),
        ),
    ]
    timers = []
    if now.charges:
        if cumulative := state.settings.threshold == "cumulative":
            taken = Bar("Taken", now.tally, stance.threshold, (), HALVES, "tally", counts_up=True)
            rows.append((taken,))
        limit = f"{halves(stance.threshold)} {'damage taken' if cumulative else 'in one blow'}"
        timers.append(Timer("Charging", f"breaks at {limit}", "ST-15"))
    if stance.last_stand:
        timers.append(Timer("Last stand", "spent" if now.last_stand_spent else "ready", "ST-19"))
    waiting = state.stage == "fighting" and state.active != fighter.id
    tag = ("Gone" if now.gone else "Still to go") if waiting else ""
    return Card(tuple(rows), tag, timers=tuple(timers), fallen="Down")
