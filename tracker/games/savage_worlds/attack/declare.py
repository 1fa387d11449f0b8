"""A turn's actions, declared together so that their penalty is known before any die (SW-6)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from tracker.engine.play.questions import Option
from tracker.engine.play.targets import TARGET
from tracker.engine.state.effects import Effect
from tracker.engine.state.modifiers import Modifier, nonzero, total
from tracker.engine.state.moves import Refusal
from tracker.engine.text import dotted, signed
from tracker.games.savage_worlds.attack.plan import gangers
from tracker.games.savage_worlds.house.levels import active, beats
from tracker.games.savage_worlds.model.edges import TWO_FISTED
from tracker.games.savage_worlds.model.sheet import Fighter, State, Table
from tracker.games.savage_worlds.rules import stats, wielding
from tracker.games.savage_worlds.rules.injury import Opening
from tracker.games.savage_worlds.rules.stats import Modifiers
from tracker.games.savage_worlds.rules.wielding import Wielded

Resolve = Callable[[], list[Opening]]
"""Plays out one declared action."""

_FIGHTING = ("attack", "second-attack", "grapple")


@dataclass
class Declaration:
    """It lives for one run of one turn's actions, and is filled in as they are declared."""

    table: Table
    who: str
    actions: list[str]
    """Their ids, the one that the GM picked first."""
    prefix: str = ""
    """Set while another action is declared, to keep its chips apart from the first's."""
    first_target: str | None = None
    hands: list[Wielded] = field(default_factory=list)
    forms: list[str] = field(default_factory=list)
    """Rapid Attack, Frenzy, Sweep, Flurry and automatic fire at several targets."""
    flurry: int = 0
    wild: bool | None = None
    acts_again: bool = False

    def __post_init__(self) -> None:
        self._before = self.table.state

    @property
    def fighter(self) -> Fighter:
        return self.table[self.who]

    @property
    def is_stopped(self) -> bool:
        """A free attack has Shaken or felled the actor since the declaration."""
        now, before = self.fighter, self._before[self.who]
        return (now.out and not before.out) or now.condition.shaken > before.condition.shaken

    def has_fallen(self, target: str) -> bool:
        return self.table[target].out and not self._before[target].out

    def label(self, chip: str) -> str:
        return f"{self.prefix}: {chip.lower()}" if self.prefix else chip

    def target(self, chip: str = TARGET, default: str | None = None) -> str:
        """The first action's target is asked once, ahead of all the other chips."""
        if self.first_target and self.label(chip) == TARGET:
            return self.first_target
        state, fighter = self.table.state, self.fighter
        chosen = self.table.target(
            self.who,
            self.label(chip),
            self.label(chip),
            default=default or self.first_target,
            describe=lambda other: describe_target(fighter, state[other]),
            refusal=lambda other: down_refusal(state, other),
        )
        self.first_target = self.first_target or chosen
        return chosen

    def choose_weapon(self, choices: Sequence[Wielded]) -> Wielded:
        """SW-11: one attack a hand. Picking a stowed weapon adds the action of drawing it."""
        used = [wielded.hand for wielded in self.hands]
        twice = Refusal("SW-11", "One attack for each weapon or empty hand")
        options = [
            Option(
                wielded.id,
                wielded.weapon.name,
                _weapon_text(wielded),
                twice if wielded.hand in used else None,
            )
            for wielded in choices
        ]
        if len(options) > 1 or options[0].refusal:
            plain = not self.hands and all(wielded.place is None for wielded in choices[1:])
            chip = self.label("Weapon")
            chosen = self.table.option(self.who, chip, chip, options, rule="SW-11", advanced=plain)
            choices = [wielded for wielded in choices if wielded.id == chosen]
        wielded = choices[0]
        if not wielded.in_hand:
            again = "draw" in self.actions
            self.table.require(Refusal("SW-11", "Cannot draw twice in a turn") if again else None)
            self.actions.append("draw")
            busy = any(each.hand == "main" for each in self.hands)
            wielded = wielding.take_in_hand(
                self.table, self.who, wielded, "off" if busy else "main"
            )
        self.hands.append(wielded)
        return wielded

    def add_form(self, form: str) -> None:
        for other in self.forms:
            self.table.require(_clash(form, other))
        self.forms.append(form)

    def penalty(self) -> Modifiers:
        """SW-11: what every action of this turn takes."""
        fighter, extra = self.fighter, len(self.actions) - 1
        paired = (
            len({wielded.hand for wielded in self.hands}) > 1 and fighter.sheet.edge(TWO_FISTED) > 0
        )
        lines = [
            Modifier(-2 * extra, "Multi-action penalty", "SW-11"),
            Modifier(2 * paired, TWO_FISTED.name, TWO_FISTED.rule),
        ]
        combos = [
            Modifier(min(held, -total(lines)), combo.name, combo.rule)
            for combo, held in active(fighter, "Combo Attack")
            if combo.pairs_with in self.actions and any(a in self.actions for a in _FIGHTING)
        ]
        if combos:  # SW-76, SW-132: the best type, and never past 0
            lines.append(max(combos, key=lambda combo: combo.value))
        hampered = fighter.condition.grappled_by is not None and "escape" not in self.actions
        return nonzero(
            *lines,
            Modifier(self.flurry, "Flurry", "SW-114"),
            Modifier(-4 * hampered, "Grappled", "SW-31"),
        )


def _clash(form: str, other: str) -> Refusal | None:
    pair = {form, other}
    if "Flurry" in pair and form != other:
        return Refusal("SW-114", f"{form} cannot be used in a round with {other}")
    if pair in ({"Rapid Attack", "Frenzy"}, {"Rapid Attack", "Sweep"}):
        return Refusal("SW-26", f"{form} cannot be used with {other}")
    if pair == {"Frenzy", "Sweep"}:
        return Refusal("SW-41", f"{form} cannot be used with {other}")
    if form == other and form != "Automatic fire":
        rule = {"Frenzy": "SW-40", "Sweep": "SW-41", "Flurry": "SW-114"}.get(form, "SW-11")
        return Refusal(rule, f"{form} is used once a turn")
    return None


def _weapon_text(wielded: Wielded) -> str:
    where = {
        "off": "off hand",
        "stowed": "draws it: an action",
        "dropped": "picks it up: an action",
    }
    shots = "" if wielded.shots is None else f"{wielded.shots} left"
    return dotted(wielded.weapon.damage_text, where.get(wielded.hand, ""), shots)


def describe_target(fighter: Fighter, foe: Fighter) -> str:
    edge = "Your edge" if beats(fighter, foe) else "Their edge" * beats(foe, fighter)
    parry = f"Parry {total(stats.parry(foe, fighter))}"
    return dotted(edge, parry, "Shaken" * foe.condition.shaken)


def down_refusal(state: State, target: str) -> Refusal | None:
    return (
        Refusal("SW-18", f"{state[target].name} is out of the fight") if state[target].out else None
    )


def shift_parry(table: Table, who: str, value: int, cause: str, rule: str) -> None:
    """Until the fighter's next turn starts. One cause never counts twice."""
    for effect in table[who].effects_of(stats.PARRY):
        if effect.item == cause:
            table.end_effect(who, effect)
    label, ends = f"{cause}: Parry {signed(value)}", table.state.until_turn_starts(who)
    effect = Effect(kind=stats.PARRY, label=label, rule=rule, value=value, ends=ends, item=cause)
    table.add_effect(who, effect)


def ask_drop(table: Table, who: str, what: str = "The Drop") -> bool:
    return table.toggle(who, what, what, rule="SW-24", advanced=True)


def ask_gangers(table: Table, who: str, target: str, what: str = "Others adjacent") -> int:
    count = gangers(table.state, who, target)
    if len(table.state.combatants) < 3:
        return count
    return table.amount(
        who, what, what, 0, max(count, 8), count, rule="SW-23", advanced=not count, once=True
    )
