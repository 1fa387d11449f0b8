"""The number of a signature move, found by starting it against a copy of the fighter."""

from tracker.engine.fight.actions import maneuver
from tracker.engine.fight.runner import run
from tracker.engine.game import AnyGame
from tracker.engine.play.questions import Throw
from tracker.engine.state.encounter import Side
from tracker.engine.state.moves import Move
from tracker.games.gurps.house.styles import SIGNATURE
from tracker.games.gurps.model.gear import Style
from tracker.games.gurps.model.sheet import Fighter, State


def first_roll(game: AnyGame, state: State, fighter: Fighter, style: Style, at: int) -> int | None:
    """What its first roll is made against. None if it has no roll, or cannot be made as issued."""
    own, other = Side(name="Own"), Side(name="Other")
    actor = fighter.change(id="actor", side=own.name, dice="typed").with_condition(style=style.name)
    # Armed alike, so that there is a weapon to Beat or disarm.
    partner = actor.change(id="partner", side=other.name)
    duel = game.blank.change(
        sides=(own, other),
        combatants=(actor, partner),
        settings=state.settings.change(beat_needs_opening=False),
        stage="fighting",
        round=1,
        active=actor.id,
    )
    move = Move(actor.id, f"{SIGNATURE}{at}")
    if all(offer.id != move.offer for offer in game.actions.offers(duel, actor.id)):
        return None
    asked = run(game, duel, maneuver(game, duel, move)).pending
    return asked.plan.total if isinstance(asked, Throw) and asked.key.who == actor.id else None
