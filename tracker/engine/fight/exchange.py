"""One action being worked out with the GM. Nothing changes until its run is applied."""

from msgspec.structs import replace

from tracker.engine.fight.actions import Action
from tracker.engine.fight.runner import Run, run
from tracker.engine.game import AnyGame
from tracker.engine.play.questions import Amount, By, Key, Script
from tracker.engine.state.encounter import AnyState
from tracker.engine.state.moves import Answer


class Exchange:
    def __init__(
        self, game: AnyGame, state: AnyState, action: Action, *, pause: bool = False
    ) -> None:
        self._game, self._pause = game, pause
        self._scripts = [Script()]
        self.run = run(game, state, action, pause=pause)

    @property
    def script(self) -> Script:
        return self._scripts[-1]

    @property
    def can_go_back(self) -> bool:
        return len(self._scripts) > 1

    def trying(self, key: Key, answer: Answer | By) -> Run:
        """The run that an answer would give."""
        return self._replay(replace(self.script, answers={**self.script.answers, key: answer}))

    def answer(self, key: Key, answer: Answer | By) -> None:
        self.answer_all({key: answer})

    def answer_all(self, answers: dict[Key, Answer | By]) -> None:
        self._push(replace(self.script, answers={**self.script.answers, **answers}))

    def modify(self, key: Key, extra: int) -> None:
        """Give a roll the GM's own modifier."""
        self._push(replace(self.script, extras={**self.script.extras, key: extra}))

    def reroll(self, key: Key) -> None:
        script = self.script
        rerolls = {**script.rerolls, key: script.rerolls.get(key, 0) + 1}
        self._push(replace(script, answers={**script.answers, key: By.APP}, rerolls=rerolls))

    def overrule(self) -> None:
        """Waive the rule at which the run has stopped."""
        if self.run.refusal is not None:
            self._push(replace(self.script, waived=self.script.waived | {self.run.refusal.rule}))

    def back(self) -> None:
        if self.can_go_back:
            self.run = self._replay(self._scripts[-2])
            self._scripts.pop()

    def switch(self, action: Action) -> None:
        """Another maneuver, keeping the answers that still fit but no overruling."""
        # What the old move said of this occasion alone, such as its phase, is the GM's answer too.
        once = {q.key for q in self.run.trail if isinstance(q, Amount) and q.once}
        given = {key: a for key, a in self.run.action.answers.items() if key in once}
        answers = {**given, **self.script.answers}
        kept = {key: a for key, a in answers.items() if key not in action.answers}
        script = replace(self.script, answers=kept, waived=frozenset())
        self.run = run(self._game, self.run.before, action, script, pause=self._pause)
        self._scripts = [Script(), script] if script != Script() else [script]

    def rebase(self, state: AnyState) -> None:
        """The fight was corrected meanwhile."""
        self.run = run(self._game, state, self.run.action, self.script, pause=self._pause)

    def _push(self, script: Script) -> None:
        if script != self.script:
            self.run = self._replay(script)
            self._scripts.append(script)

    def _replay(self, script: Script) -> Run:
        return run(self._game, self.run.before, self.run.action, script, pause=self._pause)
