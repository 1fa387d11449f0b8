"""The GM's damage, healing or condition, asked once and done to several."""

from collections.abc import Sequence

from tracker.engine.actions import Action
from tracker.engine.encounter import AnyState
from tracker.engine.errors import BadInput
from tracker.engine.moves import Answer, Move
from tracker.engine.offers import Offer
from tracker.engine.questions import Choice, Grid, Question, Throw
from tracker.engine.table import AnyTable

_MOST_NAMED = 3


def to_several(state: AnyState, offer: Offer, chosen: Sequence[str]) -> Action:
    """Each goes through the game's rules alone, with their own armour, rolls and reactions."""

    def perform(table: AnyTable) -> None:
        present = [who for who in chosen if who in table.state]
        if present[:1] != [chosen[0]]:
            raise BadInput("The first of them has left the fight.")
        offer.perform(table, chosen[0])
        shared = [q for q in table.trail if q.key.who == chosen[0] and _is_shared(q)]
        given: dict[str, Answer] = {
            q.key.what: answer for q in shared if (answer := table.answer_to(q.key)) is not None
        }
        labels = {question.label for question in shared}
        for who in present[1:]:
            asked = len(table.trail)
            table.presume(who, given)
            offer.perform(table, who)
            own = (q for q in table.trail[asked:] if not (_is_shared(q) and q.label in labels))
            table.trail[asked:] = list(own)

    names = [state[who].name for who in chosen[:_MOST_NAMED]]
    more = f" and {len(chosen) - _MOST_NAMED} more" if len(chosen) > _MOST_NAMED else ""
    title = f"{offer.label}: {', '.join(names)}{more}"
    return Action(offer.label, perform, move=Move(chosen[0], offer.id), instant=False, title=title)


def _is_shared(question: Question) -> bool:
    is_reaction = isinstance(question, Choice) and question.reaction is not None
    return not (is_reaction or isinstance(question, Throw | Grid))
