"""Short ways to write a GM's own features and powers in a test."""

from tests.games.gurps.helpers import fighter


def bonus(stat, amount=2, **clause):
    return {"name": "Gift", "bonuses": [{"stat": stat, "amount": amount, **clause}]}


def switch(id, **clause):
    return {"name": "Gift", "switches": [{"switch": id, **clause}]}


def damage(plus=0, detail="burn", *, dice=0, **more):
    return {"kind": "damage", "detail": detail, "amount": {"dice": dice, "plus": plus}, **more}


def power(*outcomes, **fields):
    return {"name": "Zap", "outcomes": outcomes, **fields}


def attack(*outcomes, **fields):
    return power(*outcomes, roll={"trait": "skill:Innate Attack"}, is_attack=True, **fields)


def caster(*powers, **sheet):
    """A Thug who goes first, with Innate Attack 14."""
    made = fighter("Thug", also={"Innate Attack": 14}, powers=powers, speed=40, **sheet)
    return made.change(name="Oda")
