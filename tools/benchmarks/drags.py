"""Times the frames in which orders are dragged out, from the press that picks a squad to the last figure."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from random import Random

import pygame

from benchmarks.scene import HEIGHT, WIDTH, battle_with_waiting_jets, crowded_battle, laden_battle
from game.app.spare_time import collect_if_due
from game.app.window import App
from game.engine.dice import Dice
from game.engine.game import Checkpoint, Game, Step
from game.match.orders.draft import Draft
from game.systems.eggzone.orders.transports.cargo import destinations_of
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.table.measure import Point, distance, point_between, step
from game.ui.battle.screen import BattleScreen
from game.ui.screen import TABLE

_FRAME_SECONDS = 1 / 60
_DRAG_FRAMES = 20, 40  # the fewest and the most, from a press to its release
_REACHING_FRAMES = 12  # in which the mouse goes from one press's end to the next press
_RESTING_SHARE = 0.2  # of a drag's frames, in which the mouse does not move
_RUNS_EACH = 4  # the lines that are dragged out for each squad of jets
_LEAST_DRAG = 2.0  # inches
_MARGIN = 1.0  # inches from the table's edge, within which no drag ends


@dataclass
class Drag:
    """The seconds that each frame took in the making of one order."""

    kind: str
    squad: SquadId
    held: list[float] = field(default_factory=list)  # from the first press to the last release
    after: list[float] = field(default_factory=list)  # from then until the window is idle

    @property
    def wait(self) -> float:
        """The seconds from the release to the last figure, at no more than 60 frames a second."""
        return sum(max(seconds, _FRAME_SECONDS) for seconds in self.after)


def drags(app: App) -> Iterator[Drag]:
    """Drag every squad that can move, adjust a ghost of every other one, fly jets, and drop passengers."""
    battle, laden = crowded_battle(), laden_battle()
    movers = [
        key for key, squad in battle.squads.items() if squad.unit.move and not squad.unit.traits.is_fast
    ]
    for squad in movers:
        yield _Player(
            app, battle, squad, "flight" if battle.squads[squad].unit.is_aircraft else "move"
        ).move()
    for squad in movers[::2]:
        yield _Player(app, battle, squad, "ghost").adjust()
    jets = battle_with_waiting_jets()
    for squad, number in product(filter(jets.fast_mover_markers, jets.squads), range(_RUNS_EACH)):
        yield _Player(app, jets, squad, f"run {number + 1}").move()
    for squad in laden.squads:
        if any(map(laden.passengers, laden.on_table(squad))):
            yield _Player(app, laden, squad, "drop").drop()
            if any(laden.unit(model).is_infantry for model in laden.cargo(laden.members(squad)[0])):
                yield _Player(app, laden, squad, "drop on a building").drop(is_on_a_building=True)


class _Player:
    """Someone who is asked for a battlegroup in a new game, and drafts one squad's order with the mouse."""

    def __init__(self, app: App, battle: Battle, squad: SquadId, kind: str) -> None:
        self._app, self._battle, self._squad = app, battle, battle.squads[squad]
        self._rng, self._drag = Random(f"{kind} {squad}"), Drag(kind, squad)
        markers = battle.fast_mover_markers(squad)
        self._home = self._mouse = markers[0] if markers else battle.at(self._squad.models[0])
        state = battle.replace(to_play=self._squad.side).state
        game = Game(EGG_ZONE, battle.setup, Step(Checkpoint(state, Dice(0))))
        app.play(game)
        screen = app.screens[-1]
        assert isinstance(screen, BattleScreen)
        self._screen = screen
        app.frame([])
        self._settle([])
        self._reach_for_the_squad()
        collect_if_due()  # as the window does once the player has thought for a second

    def move(self) -> Drag:
        """Press on the squad, and drag it somewhere in or beyond its reach."""
        self._pull(self._place_near(self._home, self._squad.unit.move))
        return self._finish()

    def adjust(self) -> Drag:
        """Drag the squad, and then one of its ghosts."""
        self._pull(self._place_near(self._home, self._squad.unit.move))
        ghost = self._screen.session.tool.ghosts[0].path[-1]
        self._reach(ghost)
        self._pull(self._place_near(ghost, _LEAST_DRAG))
        return self._finish()

    def drop(self, is_on_a_building: bool = False) -> Drag:
        """Click a transport, then press on the ground and drag its passengers' destination."""
        self._frame([self._event(pygame.MOUSEBUTTONDOWN)], self._drag.held)
        self._frame([self._event(pygame.MOUSEBUTTONUP)], self._drag.held)
        reach = self._squad.unit.move / 2 + self._battle.rules.disembark_range
        start, goal = self._open_place_near(reach), self._place_near(self._home, reach)
        if is_on_a_building:
            middles = map(self._battle.terrain.middle, garrisons.all_garrisons(self._battle))
            goal = min(middles, key=lambda middle: distance(middle, goal))
        self._reach(start)
        self._pull(goal)
        self._finish()
        assert self._draft.current and destinations_of(self._draft.current), "no drop was drafted"
        return self._drag

    @property
    def _draft(self) -> Draft:
        assert self._screen.session.draft is not None
        return self._screen.session.draft

    def _reach_for_the_squad(self) -> None:
        """Bring the squad into view, and put the mouse on it, ahead of any other model that is there."""
        camera = self._screen.table.camera
        camera.drag(self._home, camera.position_of(camera.point_at(self._app.ui.rect.center)))
        self._app.frame([self._event(pygame.MOUSEMOTION)])
        self._settle([])
        assert not self._draft.has_picked

    def _place_near(self, centre: Point, reach: float) -> Point:
        while True:
            gap = max(reach * self._rng.uniform(0.4, 1.3), _LEAST_DRAG)
            x, y = step(centre, self._rng.uniform(0, 360), gap)
            if _MARGIN < x < WIDTH - _MARGIN and _MARGIN < y < HEIGHT - _MARGIN:
                return x, y

    def _open_place_near(self, reach: float) -> Point:
        """Return a place that a press can get at, with no model or panel over it."""
        bodies, camera = self._battle.position.bodies.values(), self._screen.table.camera
        while True:
            place = self._place_near(self._home, reach)
            widget = self._app.ui.at(camera.position_of(place))
            is_free = all(distance(place, body.at) > body.radius + _MARGIN for body in bodies)
            if is_free and widget and widget.id == TABLE:
                return place

    def _reach(self, goal: Point) -> None:
        start = self._mouse
        for i in range(_REACHING_FRAMES):
            self._mouse = point_between(start, goal, (i + 1) / _REACHING_FRAMES)
            self._frame([self._event(pygame.MOUSEMOTION)], self._drag.held)

    def _pull(self, goal: Point) -> None:
        """Press, drag along a curve with one rest on the way, and release."""
        start, held, frames = self._mouse, self._drag.held, self._rng.randint(*_DRAG_FRAMES)
        rests = round(frames * _RESTING_SHARE)
        moves = frames - rests - 2
        rest_after, aside = self._rng.randrange(moves), self._rng.uniform(0, 360)
        self._frame([self._event(pygame.MOUSEBUTTONDOWN)], held)
        for i in range(moves):
            share = (i + 1) / moves
            bend = distance(start, goal) / 4 * math.sin(math.pi * share)
            self._mouse = step(point_between(start, goal, share), aside, bend)
            self._frame([self._event(pygame.MOUSEMOTION)], held)
            for _ in range(rests if i == rest_after else 0):
                self._frame([], held)
        self._frame([self._event(pygame.MOUSEBUTTONUP)], held)

    def _finish(self) -> Drag:
        self._settle(self._drag.after)
        draft = self._draft
        assert draft.current and draft.current.is_touched, "the drag drafted nothing"
        assert draft.consequences and draft.consequences.report, "the figures never arrived"
        return self._drag

    def _settle(self, times: list[float]) -> None:
        while self._screen.is_busy():
            self._frame([], times)

    def _event(self, kind: int) -> pygame.Event:
        x, y = self._screen.table.camera.position_of(self._mouse)
        scale = self._app.ui.scale
        return pygame.Event(kind, pos=(x * scale, y * scale), button=pygame.BUTTON_LEFT)

    def _frame(self, events: list[pygame.Event], times: list[float]) -> None:
        """Time a frame. One that finds nothing to do is left out, since it would flatter the figures."""
        started = time.perf_counter()
        if self._app.frame(events, _FRAME_SECONDS):
            times.append(time.perf_counter() - started)
