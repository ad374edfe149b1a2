"""What the mouse and keys do on the table, for each kind of decision."""

from dataclasses import dataclass

import pygame
import shapely

from game.engine.answers import Answer, Moves, Route, Shots
from game.engine.decisions import Assign, Choose, Move, Offer, Option, Routes, WeaponId
from game.engine.marks import Mark, Preview
from game.engine.scene import Scene
from game.engine.verdict import Verdict
from game.records import replace
from game.table.measure import Point, bearing, distance, step

_DRAG = 4  # interface units that the mouse must travel for a press to become a drag
_HANDLE = 15  # from a base's rim to the dot that turns it
_TERRAIN_GRIP = 1.5  # inches, for a piece that is no model


@dataclass(frozen=True)
class Touch:
    """The mouse on the table."""

    at: Point
    piece: str | None
    unit: float  # inches to an interface unit
    shift: bool = False


def pieces_at(scene: Scene, at: Point, unit: float) -> list[str]:
    """Those under the mouse, the nearest and smallest first."""
    under = sorted(
        (gap + token.radius / 2, key)
        for key, token in scene.tokens.items()
        if token.at and (gap := distance(token.at, at)) <= token.reach + 2 * unit
    )
    return [key for _, key in under]


def changed(routes: Routes, scene: Scene) -> Routes:
    """Those that leave their piece other than it stands."""
    standing = {key: (token.at, token.facing) for key, token in scene.tokens.items()}
    return tuple(route for route in routes if (route.path[-1], route.facing) != standing.get(route.piece))


class Tool:
    """Does nothing, which is right once the game is over."""

    guides: tuple[Mark, ...] = ()
    preview = Preview()
    ghosts: Routes = ()
    offers: tuple[Offer, ...] = ()

    def option_for(self, piece: str | None, options: tuple[Option, ...]) -> Option | None:
        """The option that a click on a piece picks."""
        return next((option for option in options if piece in option.pieces), None)

    def option_at(self, point: Point) -> Option | None:
        """The option that a click on the ground picks."""
        return None

    def press(self, touch: Touch) -> Verdict | None:
        """Gives a refusal, if the press has one."""
        return None

    def drag(self, touch: Touch) -> None:
        pass

    def release(self) -> None:
        pass

    def hover(self, touch: Touch | None) -> None:
        pass

    def key(self, key: int, shift: bool) -> None:
        pass

    def propose(self, answer: Answer) -> None:
        """Make an answer the plan, as if the player had drafted it."""

    def head_for(self, goal: Point) -> None:
        """Carry on with a move that was broken off."""

    def cancel(self) -> bool:
        """Drop the plan so far, and say whether there was one."""
        return False

    def handle(self, unit: float) -> Point | None:
        """Where to draw a dot that can be dragged."""
        return None


class ChooseTool(Tool):
    def __init__(self, decision: Choose) -> None:
        self._decision, self._options, self.guides = decision, decision.options, decision.guides
        self.hover(None)

    def option_at(self, point: Point) -> Option | None:
        return next(
            (option for option in self._options if option.area and option.area.covers(shapely.Point(point))),
            None,
        )

    def hover(self, touch: Touch | None) -> None:
        pointed = touch and (self.option_for(touch.piece, self._options) or self.option_at(touch.at))
        self.preview = self._decision.preview(pointed or None)


class MoveTool(Tool):
    def __init__(self, decision: Move, scene: Scene) -> None:
        self._decision, self._scene = decision, scene
        self._opening = decision.opening()
        self.lead = decision.lead()
        self._after: Routes = ()
        self._grip = ""
        self._pressed_at: Point | None = None
        self._offset: Point = (0, 0)
        self._guides: dict[tuple[str, Routes], tuple[Mark, ...]] = {}
        self._show_guides()
        self._draft(self._opening)

    def option_for(self, piece: str | None, options: tuple[Option, ...]) -> Option | None:
        return super().option_for(piece, options) if self.draft == self._opening else None

    def press(self, touch: Touch) -> Verdict | None:
        handle, ghost = self.handle(touch.unit), self._ghost_at(touch.at)
        self._pressed_at, self._after, self._offset, self._grip = touch.at, (), (0, 0), "squad"
        if touch.shift and len(self._moved) == len(self._decision.pieces):
            self._after, self._pressed_at = self.draft, None
        elif handle and distance(handle, touch.at) <= 8 * touch.unit:
            self._grip = "facing"
        elif ghost:
            self.lead, self._grip = ghost.piece, "model"
            self._offset = ghost.path[-1][0] - touch.at[0], ghost.path[-1][1] - touch.at[1]
        elif touch.piece in self._decision.pieces:
            self.lead = touch.piece
        else:
            self._pressed_at = None
        self._show_guides()
        self.drag(touch)
        return None

    def drag(self, touch: Touch) -> None:
        if not self._grip or (self._pressed_at and distance(self._pressed_at, touch.at) < _DRAG * touch.unit):
            return
        self._pressed_at = None
        goal = touch.at[0] + self._offset[0], touch.at[1] + self._offset[1]
        if self._grip == "facing":
            facing = bearing(self._lead_route().path[-1], goal)
            self._draft(tuple(replace(route, facing=facing) for route in self.draft))
        elif self._grip == "model":
            self._draft(self._decision.adjust(self.draft, self.lead, goal))
        else:
            self._draft(self._decision.steer(self.lead, goal, self._after))

    def release(self) -> None:
        if self._grip == "facing" and self._pressed_at:  # a click that only happened to fall on the dot
            self._draft(self._decision.steer(self.lead, self._pressed_at))
        self._grip = ""

    def key(self, key: int, shift: bool) -> None:
        if by := {pygame.K_q: -1, pygame.K_e: 1}.get(key):
            self._draft(
                tuple(replace(route, facing=route.facing + by * (5 if shift else 15)) for route in self.draft)
            )

    def propose(self, answer: Answer) -> None:
        if isinstance(answer, Moves) and answer.routes:
            self._draft(answer.routes)

    def head_for(self, goal: Point) -> None:
        self._draft(self._decision.steer(self.lead, goal))

    def cancel(self) -> bool:
        had_plan, self._after, self._grip = self.draft != self._opening, (), ""
        self._show_guides()
        self._draft(self._opening)
        return had_plan

    def handle(self, unit: float) -> Point | None:
        if not self.draft or self._grip in ("squad", "model"):
            return None
        route = self._lead_route()
        return step(route.path[-1], route.facing, self._radius(route.piece) + _HANDLE * unit)

    def _lead_route(self) -> Route:
        return next((route for route in self.draft if route.piece == self.lead), self.draft[0])

    def _ghost_at(self, point: Point) -> Route | None:
        """A planned place. A mere turn is the model itself, and dragging that moves the squad."""
        moved = [route for route in self._moved if route.path[-1] != self._standing(route.piece)]
        return next(
            (route for route in moved if distance(route.path[-1], point) <= self._radius(route.piece)), None
        )

    def _radius(self, piece: str) -> float:
        return self._scene.tokens[piece].radius if piece in self._scene.tokens else _TERRAIN_GRIP

    def _standing(self, piece: str) -> Point | None:
        return self._scene.tokens[piece].at if piece in self._scene.tokens else None

    def _show_guides(self) -> None:
        key = self.lead, self._after
        if key not in self._guides:
            self._guides[key] = self._decision.guides(*key)
        self.guides = self._guides[key]

    def _draft(self, routes: Routes) -> None:
        self.draft = routes
        self._moved = changed(routes, self._scene)
        self.ghosts = tuple(route for route in self._moved if route.piece in self._scene.tokens)
        self.preview, self.offers = self._decision.preview(routes), tuple(self._decision.offers(routes))


class AssignTool(Tool):
    def __init__(self, decision: Assign) -> None:
        self._decision = decision
        self.weapon: WeaponId | None = None
        self._target: str | None = None
        self._clicked: str | None = None
        self._draft(decision.opening())

    def select(self, weapon: WeaponId) -> None:
        self.weapon = None if weapon == self.weapon else weapon
        self._draft(self.draft)

    def hold(self, weapon: WeaponId) -> None:
        self._draft(self._decision.hold(self.draft, weapon))

    def press(self, touch: Touch) -> Verdict | None:
        aimed = self._decision.aim(self.draft, touch.piece or touch.at, self.weapon)
        if isinstance(aimed, Verdict):
            return aimed
        self.weapon, self._target, self._clicked = None, None, self._under(touch)
        self._draft(aimed)
        return None

    def hover(self, touch: Touch | None) -> None:
        """What was just clicked shows the plan as it stands, and not what another click would make of it."""
        pointed = self._under(touch) if touch else None
        self._clicked = self._clicked if pointed == self._clicked else None
        if (target := None if self._clicked else pointed) != self._target:
            self._target = target
            self.preview = self._decision.preview(self.draft, target, self.weapon)

    def propose(self, answer: Answer) -> None:
        if isinstance(answer, Shots):
            self._draft(answer)

    def cancel(self) -> bool:
        had_weapon, self.weapon = self.weapon is not None, None
        self._draft(self.draft)
        return had_weapon

    def _under(self, touch: Touch) -> str | None:
        return touch.piece or self._decision.target_at(touch.at)

    def _draft(self, shots: Shots) -> None:
        self.draft = shots
        self.rows = tuple(self._decision.weapons(shots))
        self.preview = self._decision.preview(shots, self._target, self.weapon)
        self.offers = tuple(self._decision.offers(shots))
