"""World of Darkness: pools of d10s, the Kindred, and twelve Fighting Styles."""
