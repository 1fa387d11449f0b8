"""Getting into the saddle, and out of it (SP-19)."""

from tracker.engine.play.offers import Offer, refusals
from tracker.engine.play.questions import Option
from tracker.engine.state.effects import Effect
from tracker.engine.state.moves import Refusal
from tracker.games.savage_worlds.model.sheet import MAX_PACE, Fighter, Table
from tracker.games.savage_worlds.rules import mounts, stats
from tracker.games.savage_worlds.rules.mounts import RULE
from tracker.games.savage_worlds.rules.stats import MOUNTED

_UNLISTED = "unlisted"
_HORSE_PACE = 10


def offer(fighter: Fighter, group: str) -> Offer:
    if fighter.effect(MOUNTED):
        return Offer(
            "dismount", "Dismount", _dismount, group, rule=RULE, instant=True, anytime=True
        )
    down = Refusal("SW-18", f"{fighter.name} is out of the fight") if fighter.out else None
    summary = "The mount’s Pace, and +4 damage on a charge"
    return Offer("mount", "Mount", _mount, group, "", summary, RULE, refusals([down]), anytime=True)


def _mount(table: Table, who: str) -> None:
    free = (each for each in table.state.allies(who) if each.id != who and not each.effect(MOUNTED))
    options = [
        Option(_UNLISTED, "One with no card"),
        *(Option(each.id, each.name) for each in free),
    ]
    mount = table.state.get(table.option(who, "mount", "Mount", options, rule=RULE))
    usual = stats.pace(mount) if mount else _HORSE_PACE
    pace = table.amount(who, "mount-pace", "Its Pace", 1, MAX_PACE, usual, rule=RULE)
    table.entry(who, f"mounts {mount.name}" if mount else "mounts")
    table.set(who, prone=False)
    against = mount.id if mount else None
    table.add_effect(
        who, Effect(kind=MOUNTED, label=mounts.label(mount), rule=RULE, value=pace, against=against)
    )
    table.result(f"Pace {pace}")


def _dismount(table: Table, who: str) -> None:
    table.entry(who, "dismounts")
    table.end_effects(who, MOUNTED)
