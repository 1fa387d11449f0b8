"""The errors that a GM may see. Each message is one plain sentence that names its cause."""


class TrackerError(Exception):
    """Something could not be done, and nothing was changed."""


class BadInput(TrackerError):
    """What was typed, chosen or opened cannot be used."""


class RuleFault(TrackerError):
    """A rule raised: our bug, never the GM's."""
