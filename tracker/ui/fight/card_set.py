"""Which cards there are, with each crowd folded into one, and what is drawn on each."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache

from tracker.drawing.card import CardParts, lay_out
from tracker.drawing.compact_card import COMPACT, TRIM, lay_out_compact
from tracker.drawing.crowd import Ranks
from tracker.drawing.parts import Density
from tracker.engine.crowd_faces import member_of
from tracker.engine.crowds import CrowdKey, crowd_key
from tracker.engine.encounter import AnyState, Combatant
from tracker.engine.faces import Face, face_of
from tracker.engine.game import AnyGame
from tracker.engine.text import dotted, one_line
from tracker.engine.views import Text
from tracker.ui.fight.card_grid import Team
from tracker.ui.fight.selection import Selection

_lay_out = lru_cache(maxsize=256)(lay_out)
_lay_out_compact = lru_cache(maxsize=256)(lay_out_compact)


class CardSet:
    """A card goes by the id of its first member, which for most is the only one."""

    def __init__(self, game: AnyGame, state: AnyState, selection: Selection) -> None:
        self._game, self._selection = game, selection
        self._facts = [fact for fact in game.facts if fact.about == "combatant"]
        self._compact: dict[str, tuple[Combatant, object, CardParts]] = {}
        self.show_state(state, ())

    def show_state(self, state: AnyState, unfolded: Collection[CrowdKey]) -> None:
        self._state = state
        self._faces: dict[str, Face] = {}
        self._ranks: dict[str, Ranks] = {}
        self.members: dict[str, list[Combatant]] = {}
        self.card_of: dict[str, str] = {}
        firsts: dict[CrowdKey, str] = {}
        for combatant in state.combatants:
            card = combatant.id
            if combatant.crowd and (key := crowd_key(combatant)) and key not in unfolded:
                card = firsts.setdefault(key, card)
            self.members.setdefault(card, []).append(combatant)
            self.card_of[combatant.id] = card
        self.fallen = {card for card, all_of in self.members.items() if all(m.out for m in all_of)}
        sides: dict[str, tuple[list[str], list[str]]] = {s.name: ([], []) for s in state.sides}
        for card, members in self.members.items():
            sides[members[0].side][card in self.fallen].append(card)
        self.teams = [Team(n, *both) for n, both in enumerate(sides.values()) if any(both)]

    def selection_changed(self) -> None:
        self._ranks = {}

    def face(self, who: str) -> Face:
        if who not in self._faces:
            face = face_of(self._game, self._state, who)
            if notes := one_line(self._state[who].notes):
                face = replace(face, rows=(*face.rows, (Text(notes, "Note", minor=True),)))
            self._faces[who] = face
        return self._faces[who]

    def shown(self, card: str) -> str:
        """Whose numbers a card gives: the one selected, or acting, or else the first standing."""
        if len(members := self.members[card]) == 1:
            return card
        wishes = (*reversed(self._selection.chosen), self._state.active)
        wanted = (who for who in wishes if who and self.card_of[who] == card)
        return next(wanted, None) or next((m.id for m in members if not m.out), card)

    def is_selected(self, card: str) -> bool:
        return any(self.card_of[who] == card for who in self._selection.chosen)

    def parts(self, card: str, width: int, density: Density) -> CardParts:
        if len(self.members[card]) > 1:
            face, ranks = self._crowd(card)
        elif density is COMPACT:
            return self._compact_parts(card, width)
        else:
            face, ranks = self.face(card), None
        draw = _lay_out_compact if density in (COMPACT, TRIM) else _lay_out
        return draw(face, width, density, ranks)

    def _compact_parts(self, who: str, width: int) -> CardParts:
        """Dozens are on screen, and each shows only what is its own, so it is kept until then."""
        state, combatant = self._state, self._state[who]
        facts = [state.fact(fact, who) for fact in self._facts]
        moment = (state.active == who, state.stage, state.round)
        about = (width, moment, facts, state.sides, state.settings, state.tables)
        kept = self._compact.get(who)
        if kept is None or kept[0] is not combatant or kept[1] != about:
            face = self.face(who)
            own = replace(face, timers=face.timers[: len(combatant.effects)])
            kept = self._compact[who] = (combatant, about, _lay_out_compact(own, width))
        return kept[2]

    def _crowd(self, card: str) -> tuple[Face, Ranks]:
        members, shown = self.members[card], self.shown(card)
        if card not in self._ranks:
            drawn = tuple(member_of(self._game, self._state, member) for member in members)
            chosen = frozenset(w for w in self._selection.chosen if self.card_of[w] == card)
            self._ranks[card] = Ranks(drawn, shown, chosen)
        ranks, face = self._ranks[card], self.face(shown)
        acting = any(member.acting for member in ranks.members)
        if face.acting or len(ranks.chosen) == 1:
            return replace(face, acting=acting), ranks
        up = sum(not member.out for member in ranks.members)
        name = f"{members[0].crowd} ×{len(members)}"
        tag = f"{len(ranks.chosen)} selected" if ranks.chosen else f"{up} up"
        tag = dotted("Hidden" if all(member.hidden for member in members) else "", tag)
        fallen = "All out" if ranks.are_all_out else ""
        return replace(face, name=name, tag=tag, acting=acting, fallen=fallen), ranks
