"""Where the bundled files are, in a checkout, a wheel or a frozen build."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent.parent
_PACKED = _PACKAGE / "_resources"
ROOT = _PACKED if _PACKED.is_dir() else _PACKAGE.parent / "resources"


@cache
def read_toml(folder: str, name: str) -> dict[str, Any]:
    """The result is shared between callers: read it, never change it."""
    return tomllib.loads((ROOT / folder / f"{name}.toml").read_text(encoding="utf-8"))


def read_manual(folder: str) -> str:
    return (ROOT / folder / "manual.md").read_text(encoding="utf-8")
