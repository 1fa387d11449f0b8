"""Dice notation as a saved amount."""

import re

from tracker.engine.errors import BadInput
from tracker.engine.limits import MAX_POWER_DICE
from tracker.engine.state.abilities import Quantity
from tracker.engine.text import MINUS, quoted

_QUANTITY = re.compile(r"([0-9]{0,2})d([0-9]{0,3})([+-][0-9]{1,3})?|([+-]?[0-9]{1,3})")


def read_quantity(text: str, usual_die: int | None = None) -> Quantity:
    """Read "3", "d6" or "2d6+1". Raises BadInput."""
    found = _QUANTITY.fullmatch(
        re.sub(r" *([+-]) *", r"\1", text.strip().lower().replace(MINUS, "-"))
    )
    if found and found[4]:
        return Quantity(plus=int(found[4]))
    dice, sides = (int(found[1] or 1), int(found[2] or usual_die or 0)) if found else (0, 0)
    if not (found and 1 <= dice <= MAX_POWER_DICE and 2 <= sides <= 100):
        like = f"up to {MAX_POWER_DICE} dice of one size, such as 2d6+1"
        raise BadInput(f"{quoted(text)} is not a number, or {like}.")
    return Quantity(dice=dice, sides=sides, plus=int(found[3] or 0))
