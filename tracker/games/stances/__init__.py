"""Combat Stances: only the attacker rolls, from a stance of Stone, Tree or Blood."""
