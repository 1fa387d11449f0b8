"""The parts of a GCS file that are read. GCS leaves out what is zero, false or empty."""

from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from tracker.engine.limits import MAX_NOTES
from tracker.engine.text import one_line

_LONGEST_TEXT = 300
_BIGGEST_NUMBER = 1e18


def _line(value: object, longest: int = _LONGEST_TEXT) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValueError("should be text")
    return one_line(str(value)[:longest])


def _prose(value: object) -> str:
    return _line(value, MAX_NOTES)


def _not_a_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("should be a number")
    return value


def _by_damage_type(value: object) -> object:
    """Early version 2 has one plain number."""
    return value if isinstance(value, dict) else {"all": value}


def _either(*keys: str) -> Any:
    """A key that was renamed between versions."""
    return Field(validation_alias=AliasChoices(*keys))


Text = Annotated[str, BeforeValidator(_line)]
Prose = Annotated[str, BeforeValidator(_prose)]
Number = Annotated[
    float, Field(ge=-_BIGGEST_NUMBER, le=_BIGGEST_NUMBER), BeforeValidator(_not_a_flag)
]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: object) -> object:
        if not isinstance(data, dict):
            raise ValueError("should be an object, in braces")
        return {key: value for key, value in data.items() if value not in (None, "")}


class Profile(Part):
    name: Text = ""
    handedness: Text = ""
    gender: Text = ""
    sm: Number = Field(0, alias="SM")


class AttributeCalc(Part):
    value: Number | None = None
    current: Number | None = None


class Attribute(Part):
    attr_id: Text
    calc: AttributeCalc | None = None


class Feature(Part):
    type: Text = ""
    attribute: Text = ""
    situation: Text = ""
    amount: Number = 0
    per_level: bool = False


class Modifier(Part):
    name: Text = ""
    disabled: bool = False
    levels: Number = 0
    features: tuple[Feature, ...] = ()
    children: tuple["Modifier", ...] = ()


class Default(Part):
    """A skill or an attribute that something is rolled against."""

    type: Text = ""
    name: Text = ""
    specialization: Text = ""
    modifier: Number = 0


class Figures(Part):
    """A weapon mode has these as they were typed, and again in its `calc` where they differ."""

    strength: Text = ""
    reach: Text = ""
    accuracy: Text = ""
    range: Text = ""
    rate_of_fire: Text = ""
    shots: Text = ""
    bulk: Text = ""
    recoil: Text = ""


class UsageCalc(Figures):
    level: Number = 0
    damage: Text = ""


class Damage(Part):
    st: Text = ""


class Usage(Figures):
    """One mode of a weapon."""

    id: Text = ""
    type: Text = ""
    usage: Text = ""
    usage_notes: Text = ""
    damage: Damage | None = None
    parry: Text = "No"
    block: Text = "No"
    defaults: tuple[Default, ...] = ()
    calc: UsageCalc = Field(default_factory=UsageCalc)


class RowCalc(Part):
    level: Number = 0
    current_level: Number | None = None
    extended_weight: Text = ""


class Row(Part):
    """A trait, skill, technique, spell or item, or a container of them."""

    id: Text = ""
    type: Text = ""
    name: Text = ""
    description: Text = ""
    specialization: Text = ""
    replacements: dict[Text, Text] = {}
    tags: Annotated[tuple[Text, ...], _either("tags", "categories")] = ()
    disabled: bool = False
    equipped: bool = False
    quantity: Number | None = None
    can_level: bool = False
    levels: Number = 0
    default: Default | None = None
    features: tuple[Feature, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    weapons: tuple[Usage, ...] = ()
    children: tuple["Row", ...] = ()
    calc: RowCalc = Field(default_factory=RowCalc)


class Note(Part):
    text: Annotated[Prose, _either("text", "markdown")] = ""
    children: tuple["Note", ...] = ()


class LocationCalc(Part):
    dr: Annotated[dict[Text, Number], BeforeValidator(_by_damage_type)] = {}


class Location(Part):
    id: Text = ""
    calc: LocationCalc | None = None


class Body(Part):
    locations: tuple[Location, ...] = ()


class Settings(Part):
    body: Annotated[Body | None, _either("body_type", "hit_locations")] = None


class Totals(Part):
    thrust: Text = ""
    swing: Text = ""
    basic_lift: Text = ""
    dodge: tuple[Number, ...] = ()


class Document(Part):
    version: int
    profile: Profile
    attributes: tuple[Attribute, ...]
    settings: Settings = Field(default_factory=Settings)
    traits: Annotated[tuple[Row, ...], _either("traits", "advantages")] = ()
    skills: tuple[Row, ...] = ()
    spells: tuple[Row, ...] = ()
    equipment: tuple[Row, ...] = ()
    other_equipment: tuple[Row, ...] = ()
    notes: tuple[Note, ...] = ()
    calc: Totals = Field(default_factory=Totals)
