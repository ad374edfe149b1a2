"""The bar along the top: the turn, the mission, the scoreboard and some links. It draws only plain data."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from game.draw import palette
from game.engine.rule_values import RuleValues
from game.ui.battle.bars.scoreboard import Scoreboard
from game.ui.battle.docks.places import GAP, MARGIN
from game.ui.house_rules.in_force import badge_width, draw_badge
from game.ui.screen import Host
from game.ui.widgets import Action, Ui, last, trimmed

_SPACE = 18
_LINK_SIZE, _LINK_PAD = 13.5, 7
_TITLE_SIZE, _DETAIL_SIZE, _MISSION_SIZE = 14.5, 10.5, 13.5
_NARROWEST_MISSION, _MISSION_ROOM = 90, 150  # the second holds a usual mission on two lines
_NOTICE_HEIGHT = 24


@dataclass(frozen=True)
class Link:
    """A word at the right of the bar that can be clicked."""

    id: str
    label: str
    action: Action
    tip: str = ""
    is_on: bool = False


@dataclass(frozen=True)
class Notice:
    """A badge that must be read whole. It hangs below the bar if there is no room for it inside."""

    id: str
    width: float
    draw: Callable[[FRect], None]


class LinkBar(ABC):
    """A bar with a title at its left end and links at its right. A subclass fills the room between them."""

    links: Sequence[Link]
    notices: Sequence[Notice]

    def draw(self, ui: Ui, rect: FRect, key: Hashable) -> float:
        """Draw the bar, and return the height that its notices take below its left end.

        `key` must change whenever the title or the middle looks or acts differently.
        """
        needed = self._title_width(ui) + self._width_beside_title(ui) + self._notices_width
        inside = self.notices if needed <= rect.w - 2 * MARGIN else ()
        links = tuple((link.id, link.label, link.is_on) for link in self.links)
        key = key, links, tuple(notice.id for notice in inside)
        ui.floating_panel("top", rect, key, partial(self._draw_bar, ui, rect, inside))
        below = 0.0
        for notice in () if inside else self.notices:
            badge = FRect(MARGIN, rect.bottom + GAP + below, notice.width, _NOTICE_HEIGHT)
            ui.floating_panel(notice.id, badge, key, partial(notice.draw, badge))
            below += _NOTICE_HEIGHT + GAP
        return below

    @property
    def _notices_width(self) -> float:
        return sum(notice.width + GAP for notice in self.notices)

    def _width_beside_title(self, ui: Ui) -> float:
        """Return the width that the middle and the links need, with the space beside them."""
        return self._middle_width(ui) + sum(_link_width(ui, link) for link in self.links) + 2 * _SPACE

    def _draw_bar(self, ui: Ui, rect: FRect, notices: Sequence[Notice]) -> None:
        ui.fill(rect, palette.PANEL)
        ui.fill(FRect(rect.x, rect.bottom - 1, rect.w, 1), palette.BORDER)
        row = trimmed(rect, MARGIN + 2, MARGIN - _LINK_PAD)
        for link in reversed(self.links):
            _draw_link(ui, cell := last(row, _link_width(ui, link)), link)
            row = trimmed(row, right=cell.w)
        self._draw_title(ui, title := FRect(row.topleft, (self._title_width(ui), row.h)))
        row = trimmed(row, title.w + _SPACE, _SPACE / 2)
        for notice in notices:
            notice.draw(FRect(row.x, row.centery - _NOTICE_HEIGHT / 2, notice.width, _NOTICE_HEIGHT))
            row = trimmed(row, left=notice.width + GAP)
        self._draw_middle(ui, row)

    @abstractmethod
    def _title_width(self, ui: Ui) -> float: ...

    @abstractmethod
    def _draw_title(self, ui: Ui, rect: FRect) -> None: ...

    @abstractmethod
    def _middle_width(self, ui: Ui) -> float: ...

    @abstractmethod
    def _draw_middle(self, ui: Ui, room: FRect) -> None: ...


@dataclass(frozen=True)
class TopBar(LinkBar):
    """The bar of a battle, which has the turn for its title, and the mission and the score in its middle."""

    scoreboard: Scoreboard
    links: Sequence[Link]
    notices: Sequence[Notice] = ()
    heading: str = ""  # what this is, if not a real battle: "LESSON"
    show_briefing: Action | None = None  # without it, the mission's words open the score

    @property
    def _phase(self) -> str:
        return " · ".join(filter(None, (self.heading, self.scoreboard.scene.phase)))

    def _title_width(self, ui: Ui) -> float:
        return title_width(ui, self.scoreboard.scene.when, self._phase)

    def _draw_title(self, ui: Ui, rect: FRect) -> None:
        scene = self.scoreboard.scene
        phases = " › ".join(f"[{phase}]" if phase == scene.phase else phase for phase in scene.phases)
        tip = "\n".join(filter(None, (scene.mission, phases, scene.glossary.explain(scene.phase))))
        ui.add("turn", rect, tip=tip, label=scene.when)
        draw_title(ui, rect, scene.when, self._phase)

    def _middle_width(self, ui: Ui) -> float:
        return self.scoreboard.width(ui) + _MISSION_ROOM

    def _draw_middle(self, ui: Ui, room: FRect) -> None:
        for_mission = min(max(room.w - self.scoreboard.width(ui), 0), _MISSION_ROOM)
        board = self.scoreboard.draw(ui, trimmed(room, left=math.floor(for_mission)), ui.rect.centerx)
        self._draw_mission(ui, trimmed(room, right=room.right - board.left + _SPACE))

    def _draw_mission(self, ui: Ui, room: FRect) -> None:
        mission = self.scoreboard.scene.mission
        if not mission or room.w < _NARROWEST_MISSION:
            return
        width = ui.width_of(mission, _MISSION_SIZE)
        area = FRect(room.topleft, (min(width, room.w), room.h))
        tip = f"{mission}\nClick to see how {'to score' if self.show_briefing else 'the mission stands'}"
        is_hovered = ui.add(
            "mission", area, self.show_briefing or self.scoreboard.show_score, tip, label=mission
        )
        colour = palette.WHITE if is_hovered else palette.DIM
        if width <= room.w:
            ui.text(mission, room, _MISSION_SIZE, colour)
            return
        first, *rest = ui.lines(mission, room.w, 11.5)
        line = FRect(room.x, room.centery - (15 if rest else 7.5), room.w, 15)
        ui.text(first, line, 11.5, colour)
        ui.text(" ".join(rest), line.move(0, 15), 11.5, colour)


def house_rules_notices(ui: Ui, host: Host, rules: RuleValues | None) -> list[Notice]:
    """Return the badge that names some house rules, or nothing if the rules are the standard ones."""
    if rules is None or not (width := badge_width(ui, rules)):
        return []
    return [Notice("house rules", width, partial(draw_badge, ui, host, rules))]


def title_width(ui: Ui, title: str, detail: str) -> float:
    return max(ui.width_of(title, _TITLE_SIZE, True), ui.width_of(detail, _DETAIL_SIZE)) + 2


def draw_title(ui: Ui, rect: FRect, title: str, detail: str) -> None:
    """Draw a bar's title, over a line of detail if there is any."""
    line = FRect(rect.x, rect.centery - 17, rect.w, 20)
    ui.text(title, line if detail else rect, _TITLE_SIZE, bold=True)
    ui.text(detail, FRect(line.bottomleft, (line.w, 14)), _DETAIL_SIZE, palette.DIM)


def _link_width(ui: Ui, link: Link) -> float:
    return ui.width_of(link.label, _LINK_SIZE) + 2 * _LINK_PAD


def _draw_link(ui: Ui, cell: FRect, link: Link) -> None:
    is_hovered = ui.add(link.id, cell, link.action, link.tip, label=link.label, is_once=True)
    if link.is_on:
        ui.box(cell.inflate(-2, -18), palette.mix(palette.PANEL, palette.WARN, 0.18), None, 6)
    elif is_hovered:
        ui.box(cell.inflate(-2, -18), palette.HOVER, None, 6)
    ink = palette.WHITE if is_hovered else palette.DIM
    ui.text(link.label, cell, _LINK_SIZE, palette.WARN if link.is_on else ink, align="centre")
