"""The GM's own calls: corrections, direct damage and healing, conditions and any Trait roll."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from types import MappingProxyType

from tracker.engine.corrections import Likeness, earlier_places, follow_maximum
from tracker.engine.questions import Option, named_options
from tracker.engine.text import counted, quoted
from tracker.games.savage_worlds import arms, bennies, free_attacks, injury, stats
from tracker.games.savage_worlds.gear import MAX_BONUS, Carried, Weapon
from tracker.games.savage_worlds.house import styles
from tracker.games.savage_worlds.house.builds import Build
from tracker.games.savage_worlds.house.levels import bonuses
from tracker.games.savage_worlds.sheet import (
    MAX_BENNIES,
    MAX_WOUNDS,
    Blow,
    Fighter,
    Skill,
    State,
    Table,
)
from tracker.games.savage_worlds.table_forms import gear_flaws
from tracker.games.savage_worlds.words import LOCATIONS, TRAITS, TraitName


def harm(table: Table, who: str) -> None:
    fighter, toughness = table[who], stats.toughness(table[who])
    if fighter.sheet.armour or fighter.sheet.shield or stats.armour(fighter):
        options = named_options(LOCATIONS)
        chosen = table.option(who, "Location", options, rule="SW-15", advanced=True)
        location = next(each for each in LOCATIONS if each == chosen)
        ap = table.amount(who, "AP", 0, MAX_BONUS, 0, rule="SW-15", advanced=True)
        ranged = bool(fighter.sheet.shield) and table.toggle(who, "Ranged", advanced=True)
        toughness = stats.toughness(fighter, location, ap, ranged=ranged)
    damage = table.amount(who, "Damage", 0, 999, rule="SW-16")
    blow = Blow(kind="damage", amount=damage, toughness=toughness)
    free_attacks.follow(table, injury.suffer(table, who, blow))


def heal(table: Table, who: str) -> None:
    """Any healing brings the Incapacitated back, to be dealt in next round."""
    healed = table.amount(who, "Healing", 1, MAX_WOUNDS, unit="wounds", rule="SW-18")
    fighter = table[who]
    if fighter.condition.dead:
        table.result(f"{fighter.name} is dead")
        return
    wounds = max(fighter.condition.wounds - healed, 0)
    table.set(who, wounds=wounds, incapacitated=False, bleeding_out=False)
    table.result(
        f"{fighter.name} {'is back, with' if fighter.out else 'has'} {counted(wounds, 'wound')}"
    )


def roll_trait(table: Table, who: str, penalty: stats.Modifiers = ()) -> None:
    fighter = table[who]
    traits: dict[str, TraitName | Skill] = {name: name for name in TRAITS}
    traits |= {f"skill-{at}": skill for at, skill in enumerate(fighter.sheet.skills)}
    plans = {key: stats.trait_roll(fighter, trait) for key, trait in traits.items()}
    options = [Option(key, plan.what, plan.dice_text) for key, plan in plans.items()]
    chosen = table.option(who, "Trait", options, rule="SW-7")
    slippery = bonuses(fighter, "escape")
    confined = slippery and table.toggle(who, "Escaping confinement", rule="SW-119")
    modifiers = (*penalty, *(slippery if confined else ()))
    plan = stats.trait_roll(fighter, traits[chosen], "Trait", modifiers=modifiers)
    table.result(f"{plans[chosen].what} {bennies.roll(table, plan).text}")


CONDITIONS: Mapping[str, Callable[[Table, str], None]] = MappingProxyType(
    {
        "Shaken": lambda table, who: free_attacks.follow(table, injury.shake(table, who)),
        "Prone": lambda table, who: table.set(who, prone=True),
        "Fatigue": injury.tire,
        "Incapacitated": injury.fall,
        "Secret Technique": styles.start_technique,
    }
)


def _same(old: Sequence[Build | Weapon], new: Sequence[Build | Weapon]) -> dict[int, int]:
    """Where each entry of an edited list has gone: by name, or if it was renamed, by place."""
    likenesses: list[Likeness[Build | Weapon]] = [lambda _, entry: entry.name]
    if len(old) == len(new):
        likenesses.append(lambda at, _: at)
    return {at: to for to, at in earlier_places(old, new, *likenesses).items()}


def _weapons_after(before: Fighter, after: Fighter) -> list[Carried]:
    old, new = before.sheet.weapons, after.sheet.weapons
    states = arms.carried(after if old == new else before)
    weapons = [arms.as_issued(weapon) for weapon in new]
    for at, to in _same(old, new).items():
        weapons[to] = Carried(
            hand=states[at].hand if old[at].hand == new[to].hand else new[to].hand,
            shots=states[at].shots if old[at].shots == new[to].shots else new[to].shots,
        )
    return weapons


def _follow_sheet(table: Table, before: Fighter) -> None:
    """Keep the condition's references pointing at the same things on the edited sheet."""
    who, after = before.id, table[before.id]
    table.set(who, weapons=_weapons_after(before, after))
    for field, builds in (("style", "styles"), ("stance", "stances")):
        old, new = getattr(before.sheet, builds), getattr(after.sheet, builds)
        place = getattr(after.condition, field)
        if old != new and place == getattr(before.condition, field):
            table.set(who, **{field: _same(old, new).get(place)})
    left, was_left = after.condition.bennies, before.condition.bennies
    left = follow_maximum(left, was_left, after.full_bennies, before.full_bennies)
    table.set(who, bennies=min(max(left, 0), MAX_BENNIES))


def _follow_health(table: Table, before: Fighter) -> None:
    who, was, now = before.id, before.condition, table[before.id].condition
    if was.incapacitated and not now.incapacitated:
        table.set(who, dead=False, bleeding_out=False)
        return
    hurt_extra = not table[who].sheet.wild_card and now.wounds > was.wounds  # SW-18
    if table[who].out or now.bleeding_out or hurt_extra:
        injury.fall(table, who)
        table.set(who, bleeding_out=now.bleeding_out and not now.dead)
    elif now.shaken and not was.shaken:
        injury.lose_hold(table, who)


def _follow_turn(table: Table, before: Fighter) -> None:
    who, was, now = before.id, before.condition, table[before.id].condition
    if table.state.stage == "setup" or table[who].out:
        return
    if now.hold != was.hold and now.turn == was.turn:
        table.set(who, turn="waiting" if now.hold else "coming")
    if table.state.active == who and table[who].condition.turn == "coming":
        table.set(who, turn="acting")
    if now.card == was.card or now.card is None:
        return
    if now.card not in table.state.timeline.dealt:
        table.set_timeline(dealt=(*table.state.timeline.dealt, now.card))
    if was.card is None and now.turn == "done" and before.turn_round < table.state.round:
        table.set(who, turn="coming")
    for member in table.state.combatants:
        if member.seat == table[who].seat and member.condition.card:
            table.set(member.id, card=now.card)
    if not before.has_joker:
        styles.greet_joker(table, who)


def corrected(table: Table, before: Fighter) -> None:
    _follow_sheet(table, before)
    _follow_health(table, before)
    _follow_turn(table, before)
    now = table[before.id].condition
    if now.style != before.condition.style and not table[before.id].out:
        table.set(before.id, style_declared=True)
    if now.grappled_by in table.state and now.grappled_by != before.condition.grappled_by:
        table.engage(before.id, now.grappled_by or before.id)


def flaws(state: State) -> Iterator[str]:
    yield from gear_flaws(state.tables)
    deal = state.timeline
    strikers = (blow.by for tie in deal.ties for blow in tie.blows if blow.by is not None)
    for who in (*deal.queue, *(tie.who for tie in deal.ties), *strikers):
        if who not in state:
            yield f"The order of turns names {quoted(who)}, who is not in the fight."
    for fighter in state.combatants:
        holder = fighter.condition.grappled_by
        if holder is not None and not state.is_another(holder, fighter.id):
            yield f"{fighter.name} is grappled by {quoted(holder)}, who is not another fighter."
