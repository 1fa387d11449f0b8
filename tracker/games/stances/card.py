"""How a fight looks: the cards and the strip."""

from tracker.engine.order import focus_of
from tracker.engine.views import (
    Bar,
    Boxes,
    Card,
    Chip,
    Lazy,
    Mark,
    Pips,
    Row,
    Strip,
    Tile,
    Timeline,
    Timer,
    Token,
)
from tracker.games.stances import rules, timeline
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
    own_side, enemies = rules.head_count(state, fighter)
    modifiers = rules.dice_modifiers(fighter, own_side, max(enemies, 1))
    dice = rules.StanceRoll(who=fighter.id, what="", modifiers=modifiers, verdicts=("", "", ""))
    return Tile("Dice", str(dice.total), dice.total - 2, modifiers=modifiers)


def card(state: State, fighter: Fighter) -> Card:
    stance, now = state.stance(fighter), fighter.condition
    multiplier, blow = rules.MULTIPLIERS[now.charges], rules.blow(stance, now.charges)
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


def strip(state: State) -> Timeline:
    order = timeline.order(state)
    side = state.side_number(state[state.active].side) if state.active else None
    upcoming = timeline.proposal(state, side, besides=state.active)

    def token(place: int) -> Token:
        fighter = state[order[place]]
        if fighter.out:
            return Token(fighter.id, "–", "lost", "Down")
        if fighter.condition.gone:
            return Token(fighter.id, str(place + 1), "spent", "Gone")
        if fighter.id == state.active:
            return Token(fighter.id, str(place + 1), "now", "Acting now")
        if fighter is upcoming:
            return Token(fighter.id, str(place + 1), "coming", "Proposed next")
        return Token(fighter.id, "–", "coming", "Still to go")

    focus = focus_of(state, order)
    return Timeline(
        f"Round {state.round}",
        Strip(Lazy(range(len(order)), token), focus),
        "Everyone goes once; you choose who is next",
        turn=f"{state.stance(state[state.active]).name} stance" if state.active else "",
        then="Then" if upcoming else f"Then round {state.round + 1}",
        then_who=upcoming.id if upcoming else None,
    )
