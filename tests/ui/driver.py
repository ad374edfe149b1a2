"""Works the window as a person does: by posting mouse and key events, and reading what is on screen."""

import pygame

from game.app.window import App
from game.bot.thinker import Thinker
from game.systems.eggzone.ui.rehearsal.screen import RehearsalScreen
from game.table.measure import middle_of
from game.ui.battle.screen import BattleScreen
from game.ui.battle.table.small_map import SMALL_MAP
from game.ui.battle.tools.order import OrderTool
from game.ui.replay.screen import ReplayScreen
from game.ui.screen import TABLE
from game.ui.story.briefing import BriefingScreen
from game.ui.tables.canvas import CanvasScreen


class _AppWithoutBriefings(App):
    """Goes straight to the table, which spares most tests a key and a frame."""

    def play(self, game, is_new=False):
        super().play(game, is_new)
        if isinstance(self.screens[-1], BriefingScreen):
            self.screens[-1].close()


class Driver:
    def __init__(self, size=(1280, 720), seed=1, thinker=None, briefings=False):
        self.now = (
            0.0  # seconds. Each click and key comes a second after the last, as an unhurried person's do
        )
        make_app = App if briefings else _AppWithoutBriefings
        self.app = make_app(size, seed, thinker or Thinker(in_process=True), clock=lambda: self.now)
        self.clicks = 0
        self._is_pressed = False
        pygame.event.clear()
        self.app.frame([])

    @property
    def screen(self):
        return self.app.screens[-1]

    @property
    def battle(self):
        return next(screen for screen in self.app.screens[::-1] if isinstance(screen, BattleScreen))

    @property
    def session(self):
        return self.battle.session

    @property
    def game(self):
        return self.session.match.whole_game()

    def post(self, kind, **fields):
        if kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._is_pressed = kind == pygame.MOUSEBUTTONDOWN
        pygame.event.post(pygame.Event(kind, **fields))
        was_drawn = self.app.respond(pygame.event.get())
        tool = self.session.tool if isinstance(self.screen, BattleScreen) else None
        if isinstance(tool, OrderTool) and tool.is_behind:  # as it would within a frame or two
            tool.catch_up()
            self.app.respond([])
        return was_drawn

    def wait(self):
        """Let every animation run its course, and the computer play until a person is asked."""
        seconds = 0.2
        while self.screen.is_busy():
            self.finish_figures()
            self.app.frame([], seconds)
            seconds = min(2 * seconds, 2)  # so that a long animation is drawn only a few times

    def finish_figures(self):
        """Work out an order's slower figures, without the frame that the window draws after each slice."""
        while isinstance(self.screen, BattleScreen) and self.screen.work():
            self.app._needs_redraw = True

    def widget(self, widget_id):
        if not self.has(widget_id):  # it may come with an order's slower parts
            self.finish_figures()
            self.app.respond([])
        widget = self.app.ui.find(widget_id)
        assert widget, f"no {widget_id} among {[widget.id for widget in self.app.ui.widgets]}"
        return widget

    def has(self, widget_id):
        return self.app.ui.find(widget_id) is not None

    def label(self, widget_id):
        return self.widget(widget_id).label

    def pixel(self, where):
        """Of a widget's id, a model's id, or a point of the table."""
        if self._is_widget(where):
            x, y = self.widget(where).rect.center
        elif isinstance(self.screen, CanvasScreen | RehearsalScreen):
            at = self.screen.editor.plan.scene.tokens[where].at if isinstance(where, str) else where
            x, y = self.screen.camera.position_of(at)
        elif isinstance(self.screen, ReplayScreen):
            at = self.screen.controller.tokens[where].at if isinstance(where, str) else where
            x, y = self.screen.camera.position_of(at)
        else:
            x, y = self.battle.table.camera.position_of(self._place(where))
        return round(x * self.app.ui.scale), round(y * self.app.ui.scale)

    def bring_into_view(self, *places):
        """Use the small map, or else show the whole table, if a place is out of view or under a panel."""
        points = [self._place(where) for where in places if self._is_on_battle_table(where)]
        if self._is_pressed or all(map(self.can_see, points)):
            return
        table, area = self.session.scene.table, self.widget(SMALL_MAP).rect.inflate(-2, -2)
        x, y = middle_of(points)
        # The middle of the window may itself be covered, so it also tries looking to each side.
        for across, down in ((0, 0), (0, 7), (0, -7), (12, 0), (-12, 0)):
            share = min(max((x + across) / table.width, 0), 1), min(max((y + down) / table.height, 0), 1)
            pixel = [(area[axis] + share[axis] * area.size[axis]) * self.app.ui.scale for axis in (0, 1)]
            self.now += 1
            self.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=pygame.BUTTON_LEFT)
            self.post(pygame.MOUSEBUTTONUP, pos=pixel, button=pygame.BUTTON_LEFT)
            if all(map(self.can_see, points)):
                return
        self.key(pygame.K_HOME)
        self.app.frame([], 1)

    def can_see(self, where):
        """Whether a model or a point of the table is in the window, with no panel over it."""
        widget = self.app.ui.at([side / self.app.ui.scale for side in self.pixel(where)])
        return widget is not None and widget.id == TABLE

    def _is_widget(self, where):
        return isinstance(where, str) and (self.has(where) or "." not in where)

    def _is_on_battle_table(self, where):
        return isinstance(self.screen, BattleScreen) and where is not None and not self._is_widget(where)

    def _place(self, where):
        return self.session.scene.tokens[where].at if isinstance(where, str) else where

    def point(self, where):
        self.bring_into_view(where)
        return self.post(pygame.MOUSEMOTION, pos=self.pixel(where))

    def click(self, where, shift=False):
        if shift:
            self.post(pygame.KEYDOWN, key=pygame.K_LSHIFT, mod=pygame.KMOD_LSHIFT)
        self.drag(where, None)
        if shift:
            self.post(pygame.KEYUP, key=pygame.K_LSHIFT, mod=0)

    def press(self, *places):
        for where in places:
            self.click(where)
            self.wait()

    def write(self, words):
        self.post(pygame.TEXTINPUT, text=words)

    def drag(self, start, end, button=pygame.BUTTON_LEFT):
        if self._is_widget(start) and isinstance(self.screen, BattleScreen) and self.session.draft:
            self.finish_figures()  # the buttons shift as an order is finished, and a person would wait
            self.app.respond([])
        if self.app._needs_redraw or (isinstance(self.screen, BattleScreen) and self.screen._has_unseen_work):
            self.app.respond([])  # a panel may have grown over the place
        self.bring_into_view(start, end)
        first, last = self.pixel(start), self.pixel(end or start)
        self.post(pygame.MOUSEMOTION, pos=first)
        self.now += 1
        self.post(pygame.MOUSEBUTTONDOWN, pos=first, button=button)
        if end:
            self.post(pygame.MOUSEMOTION, pos=last)
        self.post(pygame.MOUSEBUTTONUP, pos=last, button=button)
        self.clicks += 1

    def key(self, key, mod=0):
        if self.app._needs_redraw:  # the test has changed something, which a person would see first
            self.app.frame([])
        self.now += 1
        self.post(pygame.KEYDOWN, key=key, mod=mod)
        self.post(pygame.KEYUP, key=key, mod=0)

    def enter(self):
        self.key(pygame.K_RETURN)
        self.wait()

    def enter_until_answered(self):
        """Answer the pending decision by Enter alone. A turn's card or a warning may take a press first."""
        asked = self.game.decision
        for _ in range(3):
            self.key(pygame.K_RETURN)
            if self.game.decision is not asked:
                return
        raise AssertionError(f"Enter does not answer {asked.prompt}")

    def wheel(self, where, dy):
        self.point(where)
        self.post(pygame.MOUSEWHEEL, x=0, y=dy)

    def picture(self):
        return self.app.window.get_surface().copy()

    def is_up_to_date(self):
        """Whether the panels that were kept from earlier frames look as they would if drawn afresh."""
        self.finish_figures()  # or they would arrive between the two pictures
        self.app.frame([])
        kept = self.app.window.get_surface().get_buffer().raw
        self.post(pygame.WINDOWEXPOSED)
        return kept == self.app.window.get_surface().get_buffer().raw
