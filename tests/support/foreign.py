"""Another tool's JSON, with one field at a time replaced."""

import json
from random import Random

GONE = object()
ODD = (GONE, None, True, -7, 1.5, 5000, 10**30, "?", "500d", "x" * 400, [], [[]], [{}], {"a": [1]})


def places(value, path=()):
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        yield (*path, key)
        if isinstance(each, dict | list):
            yield from places(each, (*path, key))


def changed(text, path, value):
    holder = data = json.loads(text)
    for key in path[:-1]:
        holder = holder[key]
    if value is GONE:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return json.dumps(data)


def mutations(text, each=2):
    """Every place, with a few odd values that are the same in every run."""
    chance = Random(1)
    for path in places(json.loads(text)):
        for value in chance.sample(ODD, each):
            yield path, value, changed(text, path, value)


def with_new_fields(value):
    """In every object, as a later version of the tool might add them."""
    if isinstance(value, dict):
        new = {"new": {"name": [None, 1.5]}, "newer": [[{}]]}
        return {key: with_new_fields(each) for key, each in value.items()} | new
    return [with_new_fields(each) for each in value] if isinstance(value, list) else value
