"""How a question finds its answer: in the script, by default, or by stopping for a person."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from typing import Any, cast

from msgspec.structs import replace

from tracker.engine.play.board import Board
from tracker.engine.play.questions import By, Choice, Key, Option, Question, Script
from tracker.engine.state.encounter import E, F
from tracker.engine.state.moves import Answer, Refusal


class Stop(BaseException):
    """Unwinds a run that needs a person. Not an Exception, so that no rule can swallow it."""

    def __init__(self, at: Question | Refusal) -> None:
        self.at = at


class Answering(Board[E, F]):
    def __init__(self, state: E, script: Script, *, automatic: bool) -> None:
        super().__init__(state)
        self.automatic = automatic
        """Nobody is there to ask: every question takes its default."""
        self.watched = not automatic
        """Someone will see the questions, so their details are worth working out."""
        self.trail: list[Question] = []
        self.overruled: list[Refusal] = []
        self._script = script
        self._asked: dict[tuple[str, str], int] = defaultdict(int)
        self._prefix = ""
        self._facts_shown: set[str] = set()
        self._underway = False
        """A person has answered a question that waited, so the declaration is made."""
        self.waited = 0
        """How many questions have needed a person."""

    # Several actions in one run

    def checkpoint(self) -> Callable[[], None]:
        """Returns a function that, called once, takes the run back to here."""
        mutable = (list, set, dict)
        saved = {name: copy(v) if isinstance(v, mutable) else v for name, v in vars(self).items()}
        return lambda: vars(self).update(saved)

    @contextmanager
    def prefixed(self, id: str, label: str) -> Iterator[None]:
        """The chips asked within are a further action's, and are kept apart from the first's."""
        start, self._prefix = len(self.trail), f"{id}-"
        try:
            yield
        finally:
            self._prefix = ""
            chips = self.trail[start:]
            self.trail[start:] = [replace(c, label=f"{label}: {c.label.lower()}") for c in chips]

    def presume(self, who: str, answers: Mapping[str, Answer]) -> None:
        """Answer the next question of each id, unless the GM has."""
        keyed = {Key(who, id, self._asked[who, id]): a for id, a in answers.items()}
        self._script = replace(self._script, answers={**keyed, **self._script.answers})

    def answer_to(self, key: Key) -> Answer | None:
        given = self._script.answers.get(key)
        return None if isinstance(given, By) else given

    # Refusals

    def require(self, *refusals: Refusal | None) -> None:
        """Stop at the first refusal that the GM has not overruled."""
        for refusal in refusals:
            if refusal is None or refusal in self.overruled:
                continue
            if refusal.rule not in self._script.waived:
                raise Stop(refusal)
            self.overruled.append(refusal)

    # For each kind of question

    def _key(self, who: str, id: str) -> Key:
        id = self._prefix + id
        before = self._asked[who, id]
        self._asked[who, id] = before + 1
        return Key(who, id, before)

    def _choice(
        self,
        who: str,
        id: str,
        label: str,
        options: Iterable[Option],
        wishes: Iterable[object],
        **more: Any,
    ) -> Choice:
        key, listed = self._key(who, id), tuple(options)
        legal = [option.id for option in listed if option.refusal is None] or [listed[0].id]
        usual = next(filter(legal.__contains__, wishes), legal[0])
        given = self._script.answers.get(key)
        fits = given is not None and any(option.id == given for option in listed)
        value = cast("str", given if fits else usual)
        return Choice(
            key=key, label=label, options=listed, value=value, changed=value != usual, **more
        )

    def _settle(self, choice: Choice, *, waits: bool) -> str:
        if waits:
            self._wait(choice, answered=self._script.answers.get(choice.key) == choice.value)
        self.trail.append(choice)
        self.require(next(o.refusal for o in choice.options if o.id == choice.value))
        return choice.value

    def _wait(self, question: Question, *, answered: bool) -> None:
        if not answered and not self.automatic:
            raise Stop(question)
        self._underway = True
        self.waited += 1
