"""Changes one place in a saved fight, and tries whatever still opens."""

import json
from collections import defaultdict
from contextlib import suppress
from copy import deepcopy
from random import Random

from tracker.engine.display import plain_text
from tracker.engine.errors import BadInput
from tracker.engine.fight.actions import next_action, offers_of
from tracker.engine.gm import bench, membership
from tracker.forecast.automatic import play
from tracker.storage import files

DELETE, DOUBLE = "(delete it)", "(double it)"
_FOREIGN = (None, True, -1, 1.5, "", "c99", [], [[[]]], {}, {"x": 1}, DELETE)
_NUMBERS = (0, 1, 2, -1, 7, 13, 99, -99, 201, 9999, 10**9, -(10**9), 10**30)
_TEXTS = ("", " ", "c1", "c2", "c3", "c99", "<img src=x>", "%s{0}", "a:b\n\0", "x" * 5000)


class Specimen:
    """A file's places, grouped so that a table's many rows count as one kind of place."""

    def __init__(self, data):
        self.document = json.loads(data)
        self.places, self.seen = defaultdict(list), defaultdict(list)
        self._walk(self.document, ())

    def _walk(self, value, path):
        if path:
            kind = ".".join("#" if str(step).isdigit() else step.split(":")[0] for step in path)
            self.places[kind].append(path)
            if len(str(value)) < 300 and value not in self.seen[path[-1]]:
                self.seen[path[-1]].append(value)
        if isinstance(value, dict | list):
            for key in value if isinstance(value, dict) else range(len(value)):
                self._walk(value[key], (*path, key))

    def at(self, path):
        value = self.document
        for step in path:
            value = value[step]
        return value

    def likely_values(self, path):
        """Of the right type, so that they get past the validators to the rules."""
        now = self.at(path)
        alike = {
            bool: (True, False),
            int: _NUMBERS,
            str: _TEXTS,
            list: ([], ["c2"], ["c2", "c2"], [0], [99]),
            dict: ({},),
            type(None): (0, 1, 99, "c1", "c2", "c99", {}),
        }.get(type(now), ())
        listed = (DELETE, DOUBLE) if isinstance(path[-1], int) else (DELETE, None)
        return [each for each in (*alike, *listed, *self.seen[path[-1]][:6]) if each != now]

    def values(self, path):
        return [*self.likely_values(path), *_FOREIGN]

    def changed(self, *changes):
        document = json.loads(json.dumps(self.document))
        for (*steps, last), value in changes:
            with suppress(LookupError, TypeError):  # An earlier change took the place away.
                holder = document
                for step in steps:
                    holder = holder[step]
                if value == DELETE:
                    del holder[last]
                elif value == DOUBLE and isinstance(holder, list):
                    holder.insert(last, holder[last])
                else:
                    holder[last] = deepcopy(value)
        return json.dumps(document).encode()


def opened_or_refused(data):
    try:
        return files.decode(data)
    except BadInput as error:
        message = str(error)
    assert message.endswith(".")
    assert "\n" not in message
    assert len(message) < 600
    return None


def show(fight):
    game, state = fight.game, fight.state
    plain_text.as_text(fight)
    json.dumps(plain_text.as_data(fight))
    game.forms.settings(state)
    game.content_forms(state)
    for each in state.combatants:
        list(offers_of(game, state, each.id))
        for view in (game.views.printed_sheet, game.sheet_form, game.condition_form):
            view(state, each)


def exercise(fight, steps=6):
    """Show it, undo it, play on and save it. Only a plain refusal may stop any of that."""
    show(fight)
    start = fight.history.done
    with suppress(BadInput):
        while fight.history.to_undo:
            fight.undo()
    plain_text.as_text(fight)
    with suppress(BadInput):
        while fight.history.to_redo and fight.history.done < start:
            fight.redo()
    for each in fight.state.bench:
        with suppress(BadInput):
            fight.do(bench.bring_back(each.id), automatic=True)
    with suppress(BadInput):
        play(fight, steps)
    if fight.state.standing() and fight.state.stage != "over":
        fight.do(next_action(fight.state), automatic=True)
    if fight.state.combatants:
        fight.do(membership.remove(Random(start).choice(fight.state.combatants).id), automatic=True)
    plain_text.as_text(fight)
    assert files.decode(files.encode(fight)).state == fight.state
