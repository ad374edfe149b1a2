"""One army as a list of its groups, some open and some closed. It needs only a scene."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from pygame import FRect

from game.engine.decisions import Option
from game.engine.scene import RosterGroup, RosterRow, Scene
from game.ui.battle.roster import rows
from game.ui.widgets import Action, Column, Ui

_GROUP_GAP = 3  # below an open group


@dataclass(frozen=True)
class ArmyRoster:
    """One side's roster, with what is highlighted in it and what a click on it does."""

    scene: Scene
    side: int
    pick_piece: Callable[[str], object]  # called with the first piece of a squad that is clicked
    pick_group: Callable[[str], object] | None = None  # called with the id of one of `options`
    options: Mapping[str, Option] = field(default_factory=dict)  # by id, which may be a group's
    pointed: Collection[str] = ()  # the pieces that the mouse is on, on the table
    marked: Collection[str] = ()  # the pieces that a pointed-at option or card could affect
    carry_piece: Callable[[str], object] | None = None  # called while a squad is dragged over the table

    @property
    def groups(self) -> tuple[RosterGroup, ...]:
        return self.scene.sides[self.side].roster

    def height(self, ui: Ui, width: float, opened: Collection[str]) -> float:
        """Return the height of the list, with some groups open."""
        return sum(self.group_height(ui, width, group, group.id in opened) for group in self.groups)

    def group_height(self, ui: Ui, width: float, group: RosterGroup, is_open: bool) -> float:
        if is_open and not is_plain_squad(group):
            squads = sum(rows.squad_height(ui, row, width) for row in group.all_rows)
            return rows.HEADING_HEIGHT + squads + _GROUP_GAP
        if group.is_one_squad:
            return rows.squad_height(ui, _as_one_row(group), width)
        return rows.LINE_HEIGHT

    def draw_group(
        self, ui: Ui, column: Column, group: RosterGroup, is_open: bool, prefix: str = ""
    ) -> FRect:
        """Draw a group next in a column, and return its rect. `prefix` starts the ids of its widgets."""
        rect = column.take(self.group_height(ui, column.width, group, is_open))
        option, pieces = self.options.get(group.id), group.pieces
        is_barred = option is not None and not option.verdict
        tip = str(option.verdict) if option and is_barred else ""
        is_listed = is_open and not is_plain_squad(group)
        head = FRect(rect.topleft, (rect.w, rows.HEADING_HEIGHT)) if is_listed else rect
        is_hovered = ui.add(
            f"{prefix}group/{group.id}", head, self._action(group), tip, label=group.title, subject=pieces
        )
        look = self._look(ui, () if is_listed else pieces, is_hovered)
        if is_listed:
            rows.paint_heading(ui, head, group, look, is_barred)
            squads = Column(rect.x, head.bottom, rect.w, column.view)
            for row in group.all_rows:
                self._draw_squad(ui, squads.take(rows.squad_height(ui, row, rect.w)), row, prefix)
        elif not group.is_one_squad:
            rows.paint_line(ui, rect, group, look, is_barred)
        elif group.rows:
            rows.paint_squad(ui, rect, _as_one_row(group), look)
        else:
            rows.paint_lost(ui, rect, _as_one_row(group))
        return rect

    def acting_part(self, ui: Ui, rect: FRect, group: RosterGroup) -> FRect:
        """Return the row of an open group's acting squad, or with none, the whole of the group's rect."""
        column = Column(rect.x, rect.y + rows.HEADING_HEIGHT, rect.w, rect)
        for row in () if is_plain_squad(group) else group.rows:
            place = column.take(rows.squad_height(ui, row, rect.w))
            if rows.is_acting(self.scene, row):
                return place
        return rect

    def _draw_squad(self, ui: Ui, rect: FRect, row: RosterRow, prefix: str) -> None:
        if not row.pieces:
            ui.add(f"{prefix}lost/{row.label}", rect, label=f"{row.label}: lost")
            rows.paint_lost(ui, rect, row)
            return
        first = row.pieces[0]
        is_hovered = ui.add(
            f"{prefix}squad/{first}",
            rect,
            partial(self.pick_piece, first),
            self.scene.glossary.explain(f"{row.role} · {row.note}"),
            label=rows.describe(self.scene, row),
            subject=row.pieces,
            pick_up=partial(self.carry_piece, first) if self.carry_piece else None,
        )
        rows.paint_squad(ui, rect, row, self._look(ui, row.pieces, is_hovered))

    def _action(self, group: RosterGroup) -> Action | None:
        if self.pick_group and group.id in self.options:
            return partial(self.pick_group, group.id)
        if group.is_one_squad and group.rows:
            return partial(self.pick_piece, group.rows[0].pieces[0])
        return None

    def _look(self, ui: Ui, pieces: tuple[str, ...], is_hovered: bool) -> rows.RowLook:
        return rows.RowLook(
            self.scene,
            ui.sides[self.side],
            is_hovered or any(piece in self.pointed for piece in pieces),
            any(piece in self.marked for piece in pieces),
        )


def is_plain_squad(group: RosterGroup) -> bool:
    """Return whether a group is one squad of one kind of model, which opening would say no more about."""
    return group.is_one_squad and len(group.all_rows) == 1


def _as_one_row(group: RosterGroup) -> RosterRow:
    """Return a group that is one squad as a single row, with the picture and role of its commonest kind."""
    kinds, pieces = group.all_rows, group.pieces
    return replace(
        max(kinds, key=lambda row: (len(row.pieces), row.full_strength)),
        name=group.title,
        shows_count=len(pieces) > 1,
        pieces=pieces,
        note=kinds[0].note,
        spent=group.status == "done",
        full_strength=sum(row.full_strength for row in kinds),
    )
