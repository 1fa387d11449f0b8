"""What the Injury and Fright tables leave behind (SW-20, SW-35)."""

import re

from tracker.engine.state.model import Frozen, Name

PHOBIA, MARK_OF_FEAR = "Phobia", "Marked by fear"
_PERMANENT = re.compile(r"\bpermanent(ly)?\b", re.IGNORECASE)
_DENIED = re.compile(r"(\b(not|non|never|no longer)|n['’]t)\W+(\w+ )?permanent", re.IGNORECASE)


def reads_as_permanent(name: str) -> bool:
    """Format 1 saved only an injury's words, so they set the tick of one that has none."""
    is_said = _PERMANENT.search(name) is not None and _DENIED.search(name) is None
    return is_said or name in (PHOBIA, MARK_OF_FEAR)


class Scar(Frozen):
    name: Name
    permanent: bool = False

    @property
    def text(self) -> str:
        """It says how long it lasts wherever the name alone would mislead."""
        if self.permanent == reads_as_permanent(self.name):
            return self.name
        return f"{self.name} ({'permanent' if self.permanent else 'heals with rest'})"
