"""The script behind both programs of the frozen build."""

import sys
from importlib import import_module
from multiprocessing import freeze_support
from pathlib import Path

if __name__ == "__main__":
    freeze_support()  # The forecast's workers are this same program, started again.
    is_window = Path(sys.executable).stem.lower() == "riposte-window"
    sys.exit(import_module("tracker.cli.desktop" if is_window else "tracker.cli").main())
