"""A fighter on paper, with the numbers of every stance that they could take."""

from collections.abc import Iterator

from tracker.engine.text import dotted
from tracker.engine.views.card import Bar, Pips, Tile
from tracker.engine.views.printed_sheet import Line, PrintedSheet, Section, Tally
from tracker.games.stances import stats
from tracker.games.stances.sheet import HALVES, MAX_CHARGES, Fighter, Stance, State, halves


def _blows(stance: Stance) -> str:
    return dotted(*(halves(stats.blow(stance, charges)) for charges in range(MAX_CHARGES + 1)))


def _returns(state: State, stance: Stance) -> str:
    def taken(other: Stance) -> int:
        return stats.rounded(stats.return_damage(state.settings, stance, other), other, stance)

    return "from " + ", ".join(
        f"{each.name} {halves(taken(each))}" for each in state.tables.stances
    )


def _stance_lines(state: State, stance: Stance) -> Iterator[Line]:
    cumulative = state.settings.threshold == "cumulative"
    yield Line("Blow", f"at 0 to {MAX_CHARGES} charges", _blows(stance))
    yield Line("Return damage", _returns(state, stance))
    breaks = f"Damage {'taken' if cumulative else 'in one blow'} that breaks a charge"
    yield Line("Threshold", breaks, halves(stance.threshold))
    if stance.first_charges > 1:  # ST-17
        yield Line("First charge", "Its first turn gives", f"{stance.first_charges} charges")
    if stance.rounds:  # ST-18
        yield Line("Partial Hits", "Round up when dealt, down when taken")
    if stance.last_stand:  # ST-19
        yield Line("Last stand", "Once, at 0: attack; a kill restores ½")


def _turn_lines(state: State) -> Iterator[Line]:
    yield Line("Attack", "Spends every charge, hit or miss")
    yield Line("Charge", "Gain a charge, then roll: on 1-5 take the opponent’s stance damage")
    yield Line("Pass", "Loses every charge")
    if not state.settings.stances_locked:  # ST-21
        yield Line("Change stance", "Free, at the start of the turn; loses every charge")


def _tallies(state: State, fighter: Fighter) -> Iterator[Tally]:
    now = fighter.condition
    yield Tally(Bar("Hits", now.hits, fighter.sheet.hits, per=HALVES))
    multipliers = tuple(f"×{multiplier}" for multiplier in stats.MULTIPLIERS[1:])
    yield Tally(Pips("Charges", now.charges, MAX_CHARGES, counts_up=True), multipliers)
    if state.settings.threshold == "cumulative":  # ST-16
        most = max(stance.threshold for stance in state.tables.stances)
        yield Tally(Bar("Taken", now.tally, most, per=HALVES, counts_up=True), minor=not now.tally)


_REMINDERS = (
    Line("The roll", "2 dice, one more for each ally and one fewer for each enemy after the first"),
    Line("The highest die", "6: deal the blow. 4-5: and take return damage. 1-3: only take it"),
    Line("Charges", "They multiply the blow dealt, never return damage"),
)


def summary(state: State, fighter: Fighter) -> PrintedSheet:
    stance, now = state.stance(fighter), fighter.condition
    stances = (
        Section(each.name, tuple(_stance_lines(state, each)), ticked=each.id == stance.id)
        for each in state.tables.stances
    )
    conditions = [Line("Gone this round", ticked=now.gone)]
    if any(each.last_stand for each in state.tables.stances):
        conditions.append(Line("Last stand spent", ticked=now.last_stand_spent))
    return PrintedSheet(
        stats=(),
        sections=(*stances, Section("A turn", tuple(_turn_lines(state)), common=True)),
        figures=(
            Tile("Damage", halves(stance.damage)),
            Tile("Full blow", halves(stats.blow(stance, MAX_CHARGES))),
            Tile("Threshold", halves(stance.threshold)),
        ),
        tallies=tuple(_tallies(state, fighter)),
        conditions=tuple(conditions),
        brief=(
            Line(stance.name, f"blows {_blows(stance).replace(' ·', ',')}"),
            Line("Return damage", _returns(state, stance)),
        ),
        legend="Tick the stance · / half a Hit lost, X a whole one",
        reminders=_REMINDERS,
    )
