"""One moment of a game, as the planner has it."""

import math
from collections.abc import Sequence
from functools import cached_property

from game.advisor.combat_role import combat_role_of
from game.advisor.planner.estimates.armoury import armoury_of
from game.advisor.planner.estimates.ground import ground_of
from game.advisor.planner.estimates.patch import Patch
from game.advisor.planner.estimates.potency import potency
from game.advisor.planner.position.claims import Claims
from game.advisor.planner.position.output import output_of
from game.advisor.planner.position.pieces import Piece, pieces_of, true_side
from game.advisor.planner.position.stakes import Stakes
from game.advisor.planner.position.whereabouts import expected_patches
from game.advisor.planner.position.worth import Worth
from game.advisor.planner.style import Style
from game.rules.model.questions import Phase
from game.rules.model.sides import Side
from game.rules.model.units import Mark, Status, Unit
from game.rules.model.view import View
from game.rules.movement.allowance import cannot_move

_SAMPLE, _TARGETS = 12, 8
_FULL_GAME, _FASTEST = 6.0, 12.0
_RESTLESS = 0.2
"""A side is on the move if this share of its free units moved."""
_SILENCED = {Status.SHAKEN, Status.STUNNED}


class Board:
    """The units that are still in the game, where each is or is expected, and what each is worth."""

    def __init__(self, view: View, style: Style) -> None:
        self.view, self.style = view, style
        self.armoury, self.ground = armoury_of(view), ground_of(view.table)
        everyone = pieces_of(view, self.armoury, self.ground)
        expected = expected_patches(view, everyone)
        self.pieces = {piece.id: piece for piece in everyone if piece.id in expected}
        self.patches = {id: patch for id, (patch, _) in expected.items()}
        self.presence = {id: chance for id, (_, chance) in expected.items()}
        """A unit can act from its patch in its next turn by this chance."""
        self.stakes = Stakes(view)
        self.claims = Claims(view, self.stakes, list(self.pieces.values()), self.patches)
        self.sides = {id: true_side(view, piece.unit) for id, piece in self.pieces.items()}
        self.other_targets: dict[str, list[tuple[float, str]]] = {}
        """This keeps the two best targets of each enemy, once they have been asked for."""
        self.lines_of_fire: dict[str, tuple[Patch, Patch, float] | None] = {}
        self._fighters: dict[str, list[Piece]] = {}
        self._joiners: dict[str, list[Piece]] = {}
        self._characters: dict[str, Piece] = {}
        self._worths: dict[str, Worth] = {}

    def piece(self, unit: Unit) -> Piece:
        """Returns the Piece of a unit, which for a joined character is its squad's."""
        return self.pieces[unit.joined or unit.id]

    def characters_with(self, squad: Piece) -> list[Piece]:
        """Lists a squad's joined characters, each as a target by itself."""
        for character in (member for member in squad.party[1:] if member.id not in self._characters):
            piece = self._characters[character.id] = Piece(self.view, self.armoury, self.ground, [character])
            self.patches[piece.id], self.presence[piece.id] = piece.patch, 1.0
            self.sides[piece.id] = self.sides[squad.id]
        return [self._characters[member.id] for member in squad.party[1:]]

    def target(self, id: str) -> Piece:
        """Returns the Piece of a unit that is being shot at, which may be a joined character."""
        return self.pieces.get(id) or self._characters[id]

    def of_side(self, side: Side) -> list[Piece]:
        return self._by_side[side]

    @cached_property
    def _by_side(self) -> dict[Side, list[Piece]]:
        return {side: [p for id, p in self.pieces.items() if self.sides[id] is side] for side in Side}

    @cached_property
    def sitting(self) -> Side | None:
        """This side hardly moved in the turn that it has just had, and is expected to go on so."""
        view = self.view
        if not view.active or not view.turn or (view.turn == 1 and view.active is view.first):
            return None
        units = [p.unit for p in self.of_side(view.active.other) if p.bases and p.speed]
        moved = [Mark.MOVED in unit.marks for unit in units if not (unit.engaged or unit.falling_back)]
        return view.active.other if sum(moved) < _RESTLESS * len(moved) else None

    def nearest(
        self, pieces: Sequence[Piece], patch: Patch, count: int, keeps_prey: bool = False
    ) -> list[Piece]:
        """Lists so many of the nearest units. A unit whose death would win the game counts as near."""
        if len(pieces) <= count:
            return list(pieces)

        def remoteness(piece: Piece) -> float:
            if keeps_prey and self.stakes.life.get(piece.id):
                return 0.0
            return math.dist(patch.point, self.patches[piece.id].point) + 12 * (not piece.bases)

        return sorted(pieces, key=remoteness)[:count]

    def passengers(self, transport: Piece) -> list[Piece]:
        if not transport.unit.is_vehicle:
            return []
        return [piece for piece in self.pieces.values() if piece.unit.aboard == transport.id]

    def fighters_of(self, target: Piece) -> list[Piece]:
        """Lists the units that are fighting a target, or have moved to where they can charge it."""
        if target.id not in self._fighters:
            self._fighters[target.id] = [
                piece
                for piece in (self.of_side(self.sides[target.id].other) if target.bases else ())
                if piece.bases
                and piece.unit.can_fight
                and (target.id in piece.unit.foes or self._is_set_to_charge(piece, target))
            ]
        return self._fighters[target.id]

    def might_join(self, target: Piece) -> list[Piece]:
        """Lists the units that have yet to move, could then charge a target, and have no nearer enemy."""
        view = self.view
        if view.phase is not Phase.MOVEMENT or not target.bases or not target.unit.can_fight:
            return []
        if target.id not in self._joiners:
            enemies = [p for p in self.of_side(self.sides[target.id]) if p.bases and p.unit.can_fight]
            self._joiners[target.id] = [
                piece
                for piece in self.of_side(self.sides[target.id].other)
                if piece.bases
                and piece.unit.side is view.active
                and combat_role_of(piece.unit).brawler
                and not (piece.unit.last_move or cannot_move(piece.unit, view))
                and (gap := piece.patch.gap_to(target.patch)) < piece.speed + piece.charge - 2
                and all(piece.patch.gap_to(enemy.patch) > gap - 3 for enemy in enemies)
            ]
        return self._joiners[target.id]

    def _is_set_to_charge(self, piece: Piece, target: Piece) -> bool:
        unit, reach = piece.unit, piece.charge - 0.5
        if self.view.active is not unit.side or unit.engaged or unit.falling_back:
            return False
        if Mark.MOVED not in unit.marks or not unit.marks.isdisjoint({Mark.FIRED_STEADY, Mark.ASSAULTED}):
            return False
        gap = piece.patch.gap_to(target.patch)
        others = (enemy for enemy in self.of_side(unit.side.other) if enemy.bases and enemy.unit.can_fight)
        return gap < reach and all(piece.patch.gap_to(enemy.patch) > gap - 1 for enemy in others)

    def worth(self, piece: Piece) -> Worth:
        worth = self._worths.get(piece.id)
        if worth is None:
            worth = self._worths[piece.id] = Worth(
                self.view, self.stakes, self.claims, piece, self.patches[piece.id], *self._use(piece)
            )
            for passenger in self.passengers(piece):
                worth.carry(self.worth(passenger))
        return worth

    def _use(self, piece: Piece) -> tuple[float, float]:
        """Gives what a unit's turns to come are worth as a share of its cost, and its next shot in points."""
        side, style, unit = self.sides[piece.id], self.style, piece.unit
        turns = self.stakes.turns_left(side)
        usual = self._power(piece) * min(1.0, (turns + 0.3) / _FULL_GAME)
        if not (style.urgency or style.suppression) or not piece.strength or not self.view.set_up:
            return usual, 0.0
        patch, carrier = self.patches[piece.id], self.pieces.get(unit.aboard or "")
        enemies = [(e, self.patches[e.id]) for e in self.nearest(self.of_side(side.other), patch, _TARGETS)]
        pace = min(_FASTEST, max(piece.speed, carrier.speed if carrier else 0.0))
        soon, later = output_of(self.view, self.armoury, piece, patch, enemies, turns, pace)
        is_silenced = self.view.active is not unit.side and (
            Mark.PINNED in unit.marks or all(_SILENCED & set(model.damage) for model in unit.living)
        )
        soon *= 0.0 if is_silenced else self.presence[piece.id]
        near = min(3.0, (soon + later) / piece.strength)
        return usual + style.urgency * (near - usual), style.suppression * soon

    def _power(self, piece: Piece) -> float:
        """Gives what a unit's use for a whole game is worth, as a share of its cost."""
        style, enemies = self.style, self.of_side(self.sides[piece.id].other)
        if not style.potency or not piece.strength:
            return style.power
        sample = [enemy.squad for enemy in enemies[:: 1 + len(enemies) // _SAMPLE]]
        ratio = min(2.5, potency(self.armoury, piece.squad, sample) / piece.strength)
        return style.power * (1 + style.potency * (ratio - 1))


def board_of(view: View, style: Style) -> Board:
    """Returns the Board of a moment, making it only once."""
    if ("board", style) not in view.memo:
        view.memo["board", style] = Board(view, style)
    board: Board = view.memo["board", style]
    return board
