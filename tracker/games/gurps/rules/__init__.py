"""The rules that every maneuver shares: rolls, levels, defenses, injury and position."""
