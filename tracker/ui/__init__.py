"""The window. It draws what a game describes, and knows no game."""

import builtins

from tracker.ui.shell.overrides import guard_overrides

guard_overrides()
# PySide hooks `import` to read the source of every module, in case it asks for snake_case names.
# None of ours does, and the reading took a tenth of the launch.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
