"""The packs that come with a game, as its packs.toml has them."""

from typing import Any

from tracker.engine.resources import ROOT, read_toml


def settings_by_pack(game_id: str) -> dict[str, dict[str, Any]]:
    """By each pack's name, the settings that it changes."""
    has_any = (ROOT / game_id / "packs.toml").exists()
    rows = read_toml(game_id, "packs")["packs"] if has_any else ()
    return {row["name"]: row["settings"] for row in rows}
