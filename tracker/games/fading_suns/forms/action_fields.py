"""An action as a row of the tables: its title, its fields, and what in it would do nothing."""

from collections.abc import Iterator
from typing import get_args

from tracker.engine.text import dotted, signed
from tracker.engine.views.forms import (
    Derived,
    FormPart,
    Item,
    Line,
    Number,
    Pick,
    Picks,
    named_items,
)
from tracker.games.fading_suns.forms.gear_fields import bonus
from tracker.games.fading_suns.model import content, wording
from tracker.games.fading_suns.model.gear import MAX_BONUS, MAX_COUNT
from tracker.games.fading_suns.rules.wielding import SKILL_OF

_NONE = Item("None", None)
_FAMILIES = (
    Item("Basic", "basic", "Open to all"),
    Item("House", "house", "Open to all while house arts are on"),
    Item("Martial", "martial", "Learned by a martial artist"),
    Item("Fencing", "fencing", "Learned for 1 freebie point or 2 XP"),
)
_MEANS = (
    Item("Unarmed", "unarmed", "Dexterity + Fight"),
    Item("Melee", "melee", "Dexterity + Melee"),
    Item("Ranged", "ranged", "Dexterity + Shoot, or Vigor if thrown"),
)
_ANY: tuple[content.Special, ...] = ("flat", "stop-thrust", "athletic", "pierce")
_CLOSE: tuple[content.Special, ...] = ("charge", "compound", "footwork", *_ANY)
_FENCING = tuple(each for each in get_args(content.Passive) if each != "martial-block")
_SPECIALS: dict[str, tuple[content.Special, ...]] = {
    "unarmed": ("grapple", "choke", *_CLOSE, "martial-block"),
    "melee": ("draw", "double", *_CLOSE, *_FENCING),
    "ranged": ("aim", "hipshot", "draw", *_ANY),
}
_WITHOUT_GOAL = ("aim", "off-hand", "wall-of-steel", "florentine")


def _special_item(special: content.Special) -> Item:
    name = wording.ACTION_SPECIALS[special].name
    group = "Passive" if special in get_args(content.Passive) else ""
    return Item(name, special, wording.special_text(special), group=group)


def _special(path: str, action: content.Action) -> Pick:
    listed = dict.fromkeys(filter(None, (*_SPECIALS[action.means], action.special)))
    hint = "It works as the action of that name does"
    return Pick(f"{path}.special", "Special", hint, items=(_NONE, *map(_special_item, listed)))


def _figures(path: str, action: content.Action) -> Iterator[tuple[bool, FormPart]]:
    """Each field, with whether it matters: the rules read it, or it is set and shows in play."""
    strikes, unarmed = action.strikes, action.means == "unarmed"
    rolled = action.special not in _WITHOUT_GOAL
    yield not action.passive or bool(action.initiative), bonus(f"{path}.initiative", "Initiative")
    yield rolled or bool(action.goal), bonus(f"{path}.goal", "Goal")
    label, hint = "Dice" if unarmed else "Extra dice", "" if unarmed else "Added to the weapon’s"
    low = 0 if unarmed else -MAX_BONUS
    yield strikes, Number(f"{path}.dice", label, hint, low=low, high=MAX_BONUS, blank="No damage")
    shots = Number(f"{path}.shots", "Shots", "More than 1 needs auto", low=1, high=MAX_COUNT)
    yield (strikes and not action.close) or action.shots > 1, shots
    columns = (_NONE, *named_items(content.COLUMNS))
    yield strikes and unarmed, Pick(f"{path}.column", "Art’s column", "FS-41", items=columns)
    follow_ups = (_NONE, *named_items(get_args(content.FollowUp)))
    follow_up = Pick(f"{path}.follow_up", "Follow-up", "FS-35", items=follow_ups)
    yield strikes or bool(action.follow_up), follow_up
    hint = "Successes taken from a defence (FS-26)"
    yield strikes or bool(action.cuts), Number(f"{path}.cuts", "Cuts", hint, low=0, high=MAX_BONUS)
    defences = named_items(get_args(content.Defence))
    yield bool(action.cuts), Picks(f"{path}.cuts_from", "Cuts from", items=defences)


def parts(path: str, action: content.Action) -> Iterator[FormPart]:
    """The fields of one action (FS-34, FS-37, FS-38)."""
    yield Line(f"{path}.name", "Name")
    yield Pick(f"{path}.family", "Kind", items=_FAMILIES)
    yield Pick(f"{path}.means", "Attack", items=_MEANS)
    skill = SKILL_OF[action.means].capitalize()
    yield Number(f"{path}.level", f"{skill} needed", low=0, high=MAX_BONUS)
    yield from (part for matters, part in _figures(path, action) if matters)
    yield _special(path, action)
    if action.special is not None:
        text = wording.special_text(action.special)
        yield Derived("Passive" if action.passive else "Effect", text[:1].upper() + text[1:])


def _damage_text(action: content.Action) -> str:
    if not action.attacks:
        return "passive" if action.passive else "no attack"
    if action.dice is None:
        return "no damage"
    if action.means == "unarmed":
        return f"{max(action.dice, 0)}d"
    return f"{action.means} weapon" + (f" {signed(action.dice)}d" if action.dice else "")


def title(action: content.Action) -> str:
    level = f", level {action.level}" if action.level else ""
    return dotted(action.name, action.family + level, _damage_text(action))


def warnings(action: content.Action) -> Iterator[str]:
    if action.passive and not action.learned:
        yield f"{action.name} is passive, so it works only as a martial or fencing action."
    if action.cuts and not action.cuts_from:
        yield f"{action.name} cuts nothing until a defence is ticked under Cuts from."
    if action.special == "choke" and action.follow_up != "grab":
        yield f"{action.name} chokes only if its follow-up is a grab."
    if action.special == "grapple" and action.follow_up is None:
        yield f"{action.name} needs a follow-up for its special to count."
