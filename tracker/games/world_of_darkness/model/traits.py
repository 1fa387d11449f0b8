"""The traits that only powers use, and those that a GM adds to a sheet."""

from typing import Annotated

from pydantic import Field

from tracker.engine.state.abilities import Bonus, Feature, Id
from tracker.engine.state.model import Frozen, Name

MAX_ADDED = 40
Attribute = Annotated[int, Field(ge=1, le=10)]
Dots = Annotated[int, Field(ge=0, le=5)]

LATER_ATTRIBUTES = ("intelligence", "presence", "manipulation")
MENTAL_SKILLS = ("academics", "medicine", "occult")
SOCIAL_SKILLS = ("animal_ken", "empathy", "expression", "intimidation", "persuasion", "subterfuge")
LATER_SKILLS = (*MENTAL_SKILLS, *SOCIAL_SKILLS)
ASSUMED = dict.fromkeys(LATER_ATTRIBUTES, 2) | dict.fromkeys(LATER_SKILLS, 0)
"""What each counts as until somebody enters it."""


class Discipline(Frozen):
    name: Name
    dots: Dots = 1


class Skill(Frozen):
    """One of the GM's own. Rows know it by its name."""

    name: Name
    dots: Dots = 1
    mental: bool = False


class Specialty(Frozen):
    name: Name
    skill: Id

    @property
    def feature(self) -> Feature:
        bonus = Bonus(stat=self.skill, tick=self.name)
        return Feature(name=self.name, kind="specialty", rule="WD-6", bonuses=(bonus,))
