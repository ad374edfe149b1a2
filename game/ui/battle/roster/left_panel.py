"""The left panel: the roster, or in its place a volley's weapons or a long list of options."""

from collections.abc import Hashable, Sequence
from functools import partial

from pygame import FRect

from game.engine.answers import Pick
from game.engine.decisions import Assign, Option
from game.ui.battle.cards.face_up import reach_of
from game.ui.battle.clicks import carry_piece, click_piece
from game.ui.battle.roster import lists, standing_orders
from game.ui.battle.roster.army import ArmyRoster
from game.ui.battle.roster.panel import (
    PAD,
    PANEL_ID,
    TABS_HEIGHT,
    WIDTH,
    GroupPeek,
    army_key,
    draw_list,
    draw_tabs,
    groups_to_open,
    tabs_rect,
)
from game.ui.battle.roster.weapons import WeaponList
from game.ui.battle.session import BattleSession
from game.ui.battle.tools.aimer import Aimer
from game.ui.battle.tools.assign import AssignTool
from game.ui.battle.tools.order import OrderTool
from game.ui.battle.tools.referee import PANEL_HEIGHT as REFEREE_HEIGHT
from game.ui.by_identity import ByIdentity
from game.ui.widgets import Column, Ui

_LIST_WIDTH = 224  # of the weapons, the options and the referee's panel
_OPEN_HEIGHT = 270  # the tallest that the list may be made by opening groups that are not acting


class LeftPanel:
    """What the left panel shows. Call `update` in each frame, and then draw it at its `size`."""

    def __init__(self, session: BattleSession) -> None:
        self._session = session
        self._side = self._own_side  # whose army is shown
        self._asked: Hashable = None  # the decision for which the tab and the orders were last put back
        self._are_orders_open = False
        self._is_roster_wanted = False  # in place of an order's weapons
        self._peek = GroupPeek()
        self._army = self._army_list((), ())
        self._opened = frozenset[str]()
        self._measured: Hashable = None  # the `key` for which `size` was worked out
        self.size = 0.0, 0.0
        self.least_height = 0.0  # at which the whole of the acting battlegroup is in view

    @property
    def key(self) -> Hashable:
        """A value that changes whenever the panel's looks do."""
        session, aimer = self._session, self._aimer
        aiming = (aimer.rows, aimer.weapon, self._is_roster_wanted) if aimer else None
        return session.redraw_key, aiming, army_key(self._army), tuple(session.match.orders.items())

    def update(self, ui: Ui, pointed: Sequence[str]) -> None:
        """Follow the decision and the mouse. `pointed` are the pieces that the mouse is on."""
        session = self._session
        asked = self._own_side, ByIdentity(session.view.decision)
        if asked != self._asked and not session.playback:
            self._asked, self._side, self._are_orders_open = asked, self._own_side, False
        self._is_roster_wanted = self._is_roster_wanted and self._has_switch
        subject = ui.hovered.subject if ui.hovered else None
        source = subject if isinstance(subject, Option) else reach_of(subject)
        marked = source.pieces if source else ()
        is_own_row = ui.hovered is not None and isinstance(subject, tuple)
        if session.tool.is_held:  # the row of a squad that is pressed on stays lit, which saves drawing it
            pointed = tuple(self._army.pointed)
        self._army = self._army_list(() if is_own_row else pointed, marked)
        if self._measured != (key := (self.key, ui.scale)):
            self._measured, self._opened = key, self._groups_to_open(ui)
            self.size, self.least_height = (self._width, self._height(ui)), self._acting_height(ui)

    def draw(self, ui: Ui, rect: FRect) -> None:
        """Draw the panel's contents, which scroll if the rect is lower than `size`."""
        session = self._session
        ui.box(rect)
        body = FRect(rect.topleft, (rect.w, rect.h - self._footer_height))
        if referee := session.instruments.referee:
            with ui.scrolling("referee", body, PAD) as column:
                referee.draw_panel(ui, column, session.instruments.toggle_referee)
                self._draw_refereed_army(ui, column)
        elif weapons := self._weapons:
            with ui.scrolling("weapons", body, PAD) as column:
                weapons.draw(ui, column)
        elif options := self._listed_options:
            with ui.scrolling("choices", body, PAD) as column:
                lists.draw_choices(ui, column, session, options)
        else:
            tabs = tabs_rect(body)
            draw_tabs(ui, tabs, self._army.scene, self._side, self._show_side)
            below = FRect(body.x, tabs.bottom, body.w, body.bottom - tabs.bottom)
            draw_list(ui, below, self._army, self._opened)
        footer = FRect(body.bottomleft, (body.w, self._footer_height))
        if self._has_switch:
            label = "Show the weapons" if self._is_roster_wanted else "Show the roster"
            standing_orders.draw_footer_link(ui, "weapons/switch", footer, label, self._switch_list)
        elif self._footer_height:
            standing_orders.draw_footer(ui, footer, session, self._side, self._toggle_orders)

    def draw_beside(self, ui: Ui) -> None:
        """Draw what has been opened from the panel: the standing orders, or a pointed-at group."""
        if (rect := ui.floating_rects.get(PANEL_ID)) is None:
            return
        if self._are_orders_open and self._footer_height and not self._has_switch:
            standing_orders.draw_orders(ui, rect, self._session, self._side)
        elif not self._session.hand.is_open:  # the cards lie where it would go
            self._peek.draw(ui, rect, self._army, self._opened)

    @property
    def _own_side(self) -> int:
        """The side of the person at the window, or the one that is deciding if they only watch."""
        view = self._session.view
        return view.deciding_side if view.side is None else view.side

    @property
    def _aimer(self) -> Aimer | None:
        """The aimer of the volley that is being decided, or that is the part of an order in focus."""
        session, tool = self._session, self._session.tool
        if session.playback or session.instruments.referee or not isinstance(session.decision, Assign):
            return None
        return tool.aimer if isinstance(tool, AssignTool | OrderTool) else None

    @property
    def _weapons(self) -> WeaponList | None:
        aimer = self._aimer
        return WeaponList(self._session, aimer) if aimer and not self._is_roster_wanted else None

    @property
    def _has_switch(self) -> bool:
        """Whether the footer switches between weapons and roster, since an order may pick another squad."""
        return self._aimer is not None and self._session.draft is not None

    @property
    def _listed_options(self) -> list[Option]:
        session, prompt = self._session, self._session.view.prompt
        if session.cards.aim and not session.instruments.referee:
            return [*session.cards.aim.targets]
        if session.instruments.referee or not (prompt and prompt.is_listed):
            return []
        return [option for option in session.options if not option.is_pass]

    @property
    def _width(self) -> float:
        is_replaced = self._session.instruments.referee or self._weapons or self._listed_options
        return _LIST_WIDTH if is_replaced else WIDTH

    @property
    def _footer_height(self) -> float:
        has_orders = self._session.match.topics_for(self._side) and not self._listed_options
        return standing_orders.FOOTER_HEIGHT if has_orders or self._has_switch else 0

    def _height(self, ui: Ui) -> float:
        width = self._width - 2 * PAD
        if weapons := self._weapons:
            contents = weapons.height(ui, width)
        elif options := self._listed_options:
            contents = lists.choices_height(options)
        else:
            contents = TABS_HEIGHT + self._army.height(ui, width, self._opened)
            if self._session.instruments.referee:
                contents += REFEREE_HEIGHT
        return contents + 2 * PAD + self._footer_height

    def _acting_height(self, ui: Ui) -> float:
        if (acting := self._army.scene.sides[self._side].acting) is None:
            return 0
        group = self._army.group_height(ui, WIDTH - 2 * PAD, acting, True)
        return TABS_HEIGHT + group + 2 * PAD + self._footer_height

    def _army_list(self, pointed: Sequence[str], marked: Sequence[str]) -> ArmyRoster:
        session = self._session
        options = () if session.instruments.referee else session.options
        return ArmyRoster(
            session.roster_scene,
            self._side,
            partial(click_piece, session),
            lambda group: session.answer(Pick(group)),
            {option.id: option for option in options},
            pointed,
            marked,
            partial(carry_piece, session) if session.draft and not session.instruments.current else None,
        )

    def _groups_to_open(self, ui: Ui) -> frozenset[str]:
        if self._session.instruments.referee:
            return frozenset(group.id for group in self._army.groups)
        return groups_to_open(ui, self._army, _OPEN_HEIGHT)

    def _draw_refereed_army(self, ui: Ui, column: Column) -> None:
        draw_tabs(ui, column.take(TABS_HEIGHT - 3, 3), self._army.scene, self._side, self._show_side)
        for group in self._army.groups:
            self._army.draw_group(ui, column, group, True)

    def _show_side(self, side: int) -> None:
        self._side = side

    def _switch_list(self) -> None:
        self._is_roster_wanted = not self._is_roster_wanted

    def _toggle_orders(self) -> None:
        self._are_orders_open = not self._are_orders_open
