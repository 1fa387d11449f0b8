"""The folder that holds the recovery store, the preferences and the error log."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """`RIPOSTE_HOME` replaces it, for portable use and for tests. It may not exist yet."""
    chosen = os.environ.get("RIPOSTE_HOME")
    return Path(chosen) if chosen else user_data_path("Riposte", appauthor=False)
