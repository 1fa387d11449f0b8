"""What Vitae buys: healing and the Disciplines."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from tracker.engine.play.offers import Offer, refusals
from tracker.engine.play.questions import Option
from tracker.engine.state.effects import Effect
from tracker.engine.state.moves import Refusal
from tracker.games.world_of_darkness.attack.defend import celerity_refusals, use_celerity
from tracker.games.world_of_darkness.model.sheet import (
    CLAWS,
    RESILIENCE,
    VIGOR,
    Fighter,
    State,
    Table,
)
from tracker.games.world_of_darkness.rules import acting, injury
from tracker.games.world_of_darkness.rules.spending import spend_vitae, vitae_refusal
from tracker.games.world_of_darkness.rules.stats import has_celerity

GROUP = "Kindred"


class Discipline(Struct, frozen=True):
    """A Discipline that lasts the fight (WD-33)."""

    id: str
    """Its field on the sheet, and the kind of its effect."""
    name: str
    summary: str
    takes_action: bool = True

    def dots(self, fighter: Fighter) -> int:
        return int(getattr(fighter.sheet, self.id)) * fighter.sheet.has_vitae


LASTING = (
    Discipline(RESILIENCE, "Resilience", "More Stamina; softens aggravated"),
    Discipline(VIGOR, "Vigor", "Adds to Strength"),
    Discipline(CLAWS, "Protean claws", "Brawl attacks +1, and aggravated", takes_action=False),
)


def _activate(discipline: Discipline, table: Table, who: str) -> None:
    table.entry(who, f"uses {discipline.name}")
    spend_vitae(table, who)
    if discipline.takes_action:
        acting.spend_action(table, who, physical=False)
    table.end_effects(who, discipline.id)
    table.add_effect(who, Effect(kind=discipline.id, label=discipline.name, rule="WD-33"))


def effect_ended(table: Table, who: str, effect: Effect) -> None:  # WD-33
    if effect.kind == RESILIENCE:
        table.set(who, resilience_used=0)
        injury.settle(table, table[who].change(effects=(*table[who].effects, effect)))


def _heal(table: Table, who: str) -> None:  # WD-31
    now = table[who].condition
    table.entry(who, "heals with Vitae")
    options = (Option("bashing", "2 bashing"), Option("lethal", "1 lethal"))
    usual = "bashing" if now.bashing > 1 or not now.lethal else "lethal"
    kind = table.option(who, "each-vitae-heals", "Each Vitae heals", options, usual, rule="WD-31")
    vitae = table.amount(who, "vitae", "Vitae", 1, max(now.vitae, 1), 1, rule="WD-31")
    spend_vitae(table, who, vitae)
    if kind == "bashing":
        injury.heal(table, who, 2 * vitae, ("bashing",))
    else:
        injury.heal(table, who, vitae, ("lethal",))


def offers(state: State, fighter: Fighter) -> Iterator[Offer]:
    if not fighter.sheet.has_vitae:
        return
    offer = partial(Offer, group=GROUP, detail="1 Vitae")
    helpless, no_vitae = acting.helpless_refusal(fighter), vitae_refusal(fighter)
    if has_celerity(fighter):
        yield offer(
            "celerity",
            "Celerity",
            use_celerity,
            summary=f"This turn: attackers −{fighter.sheet.celerity}, Initiative up",
            rule="WD-32",
            refusals=celerity_refusals(fighter),
            quick=True,
            instant=True,
        )
    hurt = fighter.condition.bashing + fighter.condition.lethal
    whole = None if hurt else Refusal("WD-31", "No bashing or lethal damage to heal")
    yield offer(
        "heal",
        "Heal with Vitae",
        _heal,
        summary="Reflexive: 2 bashing or 1 lethal",
        rule="WD-31",
        refusals=refusals((helpless, whole, no_vitae)),
        quick=not whole,
    )
    for each in (each for each in LASTING if each.dots(fighter)):
        timing = acting.action_refusals(state, fighter) if each.takes_action else (helpless,)
        active = Refusal("WD-33", "Already active") if fighter.has(each.id) else None
        pinned = acting.immobilized_refusal(fighter) if each.takes_action else None
        yield offer(
            each.id,
            each.name,
            partial(_activate, each),
            summary=each.summary,
            rule="WD-33",
            refusals=refusals((active, *timing, pinned, no_vitae)),
            quick=not active,
            instant=True,
        )
