"""Single inputs. Each can be tried on a spare tool, to see what it would draft, and then given for real."""

from collections.abc import Callable
from dataclasses import dataclass

import pygame

from counting.hands import Hands
from counting.window import Window
from game.engine.decisions import WeaponId
from game.engine.scene import Scene
from game.table.measure import Point, step
from game.ui.battle.tools.base import TableCursor, pieces_at
from game.ui.battle.tools.order import OrderTool
from game.ui.battle.tools.order.ghosts import ghost_at


@dataclass(frozen=True)
class Table:
    """The table as the mouse finds it."""

    window: Window

    @property
    def scene(self) -> Scene:
        return self.window.session.scene

    def cursor(self, at: Point, held_key: int | None = None) -> TableCursor:
        """Return the cursor of a mouse that is on the nearest pixel to a point."""
        camera, scale, (x, y) = (
            self.window.screen.table.camera,
            self.window.app.ui.scale,
            self.window.pixel(at),
        )
        at, unit = camera.point_at((x / scale, y / scale)), camera.unit
        piece = min(pieces_at(self.scene, at, unit), key=self._is_idle, default=None)
        return TableCursor(at, piece, unit, held_key == pygame.K_LSHIFT, held_key == pygame.K_LCTRL)

    def spot_of(self, piece: str) -> Point | None:
        """Return a point at which the mouse is on a model, and not on another that overlaps it."""
        token = self.scene.tokens[piece]
        if token.at is None:
            return None
        spots = [token.at, *(step(token.at, angle, 0.7 * token.reach) for angle in range(0, 360, 45))]
        return next((spot for spot in spots if self.cursor(spot).piece == piece), token.at)

    def _is_idle(self, piece: str) -> bool:
        return not self.scene.tokens[piece].active


@dataclass(frozen=True)
class OnTable:
    """A click on the table, or with an `end`, a drag."""

    at: Point
    end: Point | None = None
    held_key: int | None = None
    is_dropped: bool = False  # it ends a drag from a panel

    def try_on(self, tool: OrderTool, table: Table) -> bool:
        """Apply the input to a spare tool, and return whether the window would have taken it as meant."""
        cursor = table.cursor(self.at, self.held_key)
        is_on_ground = cursor.piece is None and ghost_at(tool.draft, cursor.at) is None
        if is_on_ground and not self.is_dropped and table.window.screen.table.target_tagged_at(cursor.at):
            return False  # it would aim at the target whose odds are written there
        tool.press(cursor)
        if self.end == self.at:
            tool.drag(table.cursor((self.at[0] + 1, self.at[1])))
        if self.end:
            tool.drag(table.cursor(self.end))
        return not tool.release()

    def give(self, hands: Hands) -> None:
        hands.drag(self.at, self.end, self.held_key)


@dataclass(frozen=True)
class InRoster:
    """A click on a squad's row of the roster, or a drag from there `to` the table."""

    piece: str
    to: Point | None = None

    def try_on(self, tool: OrderTool, table: Table) -> bool:
        first = table.scene.row_mates(self.piece)[0]
        if (order := tool.draft.current) and tool.draft.focus in order.volleys:
            return False  # the weapons have taken the roster's place
        if self.to is None:
            return tool.click_piece(first) is None
        return tool.carry(first) is None and OnTable(self.to, is_dropped=True).try_on(tool, table)

    def give(self, hands: Hands) -> None:
        scene = hands.window.session.roster_scene
        row = f"squad/{scene.row_mates(self.piece)[0]}"
        group = next(group for side in scene.sides for group in side.roster if self.piece in group.pieces)
        if not hands.window.has(row):
            hands.scroll_to(
                row if group.status == "active" and not group.is_one_squad else f"group/{group.id}"
            )
        if not hands.window.has(row):  # its battlegroup is closed, and opens when pointed at
            hands.put_cards_down()
            hands.point(f"group/{group.id}")
            row = row if hands.window.has(row) else f"peek/{row}"
        hands.drag(row, self.to)


@dataclass(frozen=True)
class OnButton:
    """A click on a button, a link or a step of the order."""

    widget_id: str
    act: Callable[[OrderTool], bool]  # does what the widget does, and returns whether it would be on show

    def try_on(self, tool: OrderTool, table: Table) -> bool:
        return self.act(tool)

    def give(self, hands: Hands) -> None:
        hands.click(self.widget_id)


@dataclass(frozen=True)
class WeaponDrag:
    """A drag from a row of the weapons on to a target."""

    weapon: WeaponId
    to: Point

    def try_on(self, tool: OrderTool, table: Table) -> bool:
        tool.aimer.select(self.weapon)
        return OnTable(self.to, is_dropped=True).try_on(tool, table)

    def give(self, hands: Hands) -> None:
        hands.drag(f"weapon/{self.weapon[0]}/{self.weapon[1]}", self.to)


Input = OnTable | InRoster | OnButton | WeaponDrag


def points_of(given: Input) -> list[Point]:
    """Return the points of the table that must be in view before an input begins."""
    points = (given.at, given.end) if isinstance(given, OnTable) else ()
    return [point for point in points if point]
