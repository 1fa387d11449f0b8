"""The named conditions, for the card, paper, the players' view and the GM's call."""

from tracker.engine.play.conditions import NamedCondition
from tracker.engine.text import signed
from tracker.games.fading_suns.model.sheet import Fighter, State, Table
from tracker.games.fading_suns.rules import harm, injury, paying, slots
from tracker.games.fading_suns.rules.stats import wound_penalty


def _ignite(table: Table, who: str) -> None:
    harm.catch_fire(table, who)


CONDITIONS: tuple[NamedCondition[State, Fighter], ...] = (
    NamedCondition(
        "down", "Down", "FS-31", lambda f: f.down, labels=lambda _, f: [injury.health_text(f)]
    ),
    NamedCondition(
        "wounded",
        "Wounded",
        "FS-30",
        lambda f: not f.down and wound_penalty(f),
        labels=lambda _, f: [f"Wounded {signed(wound_penalty(f))}"],
    ),
    NamedCondition(
        "off-balance",
        "Off balance",
        "FS-15",
        lambda f: f.condition.off_balance.penalty,
        paying.unbalance,
        lambda _, f: [f"Off balance {signed(f.condition.off_balance.penalty)}"],
        on_paper=True,
        visible=True,
    ),
    NamedCondition(
        "prone",
        "Prone",
        "FS-33",
        lambda f: f.condition.prone,
        lambda table, who: table.set(who, prone=True),
        on_paper=True,
        visible=True,
    ),
    NamedCondition(
        "gripped",
        "Gripped",
        "FS-36",
        lambda f: f.condition.gripped_by,
        labels=lambda state, f: [f"Gripped by {state[f.condition.gripped_by or ''].name}"],
        on_paper=True,
        visible=True,
    ),
    NamedCondition(
        "contact",
        "Contact",
        "FS-54",
        lambda f: f.condition.contact,
        labels=lambda state, f: [f"Contact with {state[f.condition.contact or ''].name}"],
    ),
    NamedCondition(
        "burning",
        "Burning",
        "FP-10",
        lambda f: f.condition.burning_since is not None and f.condition.health != "dead",
        _ignite,
        on_paper=True,
        visible=True,
    ),
    NamedCondition(
        "stunned", "Stunned", "FP-14", lambda f: f.stunned, harm.stun, on_card=False, visible=True
    ),
    NamedCondition("holding", "Holding", "FS-09", slots.holds, on_card=False, on_paper=True),
)
