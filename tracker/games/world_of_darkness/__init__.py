"""World of Darkness: pools of d10s, the Kindred, and twelve Fighting Styles."""

from tracker.games.world_of_darkness.game import WorldOfDarkness

GAME = WorldOfDarkness()
