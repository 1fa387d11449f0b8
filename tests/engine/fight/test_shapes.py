"""A step checked by its shape must be refused or accepted just as its model would have it."""

import json
from typing import Annotated

import pytest
from msgspec import Struct
from pydantic import ValidationError

from tests.support.mutations import Specimen
from tracker.engine.fight.history import Step, StepRecord
from tracker.engine.fight.shapes import shape_of
from tracker.engine.state.log import Die, Entry, Note, RollRecord
from tracker.engine.state.model import Name
from tracker.engine.state.modifiers import Modifier

ROLL = RollRecord("Mara", "Attack", "hit", (Die("6"),), (Modifier(2, "High Guard"),))
STEP = StepRecord(
    name="Strike",
    log=(Entry("Strike", side=0, results=("3 damage",), lines=(ROLL, Note("Parried"))),),
    delta={"round": [1, 2]},
)


def verdict(read, text):
    try:
        return read(text)
    except ValidationError:
        return "refused"


def by_the_model(text):
    read = StepRecord.model_validate_json(text, strict=True)
    return Step(read.name, read.delta is not None, text)


def test_every_damage_to_a_step_gets_the_models_verdict():
    specimen, verdicts = Specimen(STEP.model_dump_json()), []
    for path in (path for paths in specimen.places.values() for path in paths):
        now = specimen.at(path)
        for value in (*specimen.values(path), *([now | {"x": 1}] if type(now) is dict else ())):
            text = specimen.changed((path, value))
            verdicts.append(verdict(Step.parse, text))
            assert verdicts[-1] == verdict(by_the_model, text), (path, value)
    assert 100 < verdicts.count("refused") < len(verdicts) - 100


@pytest.mark.parametrize(
    "delta", ['{"a":"\\ud800"}', '{"a":[1,]}', '{"a":' + "[" * 999 + "]" * 999 + "}"], ids=len
)
def test_a_delta_is_not_read_out_but_must_be_sound_json(delta):
    assert verdict(Step.parse, b'{"name":"Next","delta":%b}' % delta.encode()) == "refused"


def test_a_step_with_an_unknown_field_is_refused():
    assert verdict(Step.parse, json.dumps({"name": "Next", "x": 1}).encode()) == "refused"


class Checked(Struct, frozen=True):
    value: int

    def __post_init__(self):
        assert self.value > 0


@pytest.mark.parametrize("kind", [Name, Annotated[int, "positive"], float, Checked, StepRecord])
def test_a_type_with_checks_of_its_own_has_no_shape(kind):
    with pytest.raises(TypeError):
        shape_of(kind)
