"""Rolling for terrain, and placing it in turn (F2.1 to F2.3)."""

from functools import cached_property
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Answer, Moves, Pick, Route
from game.engine.decisions import Option, Prompt, Routes
from game.engine.events import Event
from game.engine.marks import Preview, Report, Row, Tone, Zone
from game.engine.rolls import roll_off
from game.engine.verdict import Verdict, refused
from game.systems.eggzone.field_setup import scenery
from game.systems.eggzone.field_setup.areas import QUARTERS
from game.systems.eggzone.field_setup.field import FINISH, Field, Play, chance, plain
from game.systems.eggzone.field_setup.prompts import FieldPromptKind
from game.systems.eggzone.field_setup.scenery import BOX, FACINGS, Fit, Scenery
from game.systems.eggzone.field_setup.spots import spot_in
from game.systems.eggzone.field_setup.state import Laid, Stage
from game.systems.eggzone.rules.decisions.site import Siting, snapped_to
from game.table.measure import TOLERANCE, Point
from game.words import counted

PIECES = {1: 0, 2: 1, 3: 2, 4: 2, 5: 3, 6: 4}  # F2.1
_FITS = {Fit.APART: "6″ from the rest", Fit.ADJACENT: "touching a piece", Fit.OVERLAPPING: "overlapping"}


def still_to_place(field: Field) -> dict[int, int]:
    """By quarter."""
    placed = [laid.quarter for laid in field.state.rolled]
    left = {i: PIECES[face] - placed.count(i) for i, face in enumerate(field.state.quarter_rolls)}
    return {i: count for i, count in left.items() if count > 0}


async def lay_terrain(play: Play) -> None:
    if not play.now.state.quarter_rolls:
        _roll(play)
    elif isinstance(answer := await _ask(play), Pick):
        rng = chance(play)
        while still_to_place(play.now):
            _lay(play, *_by_chance(play.now, rng))
    else:
        _lay(play, *answer)
    if not still_to_place(play.now):
        play.now = play.now.replace(stage=Stage.MARKERS)


class TerrainOrder(Siting):
    def __init__(self, field: Field, piece: Scenery) -> None:
        self.field, self.scenery, self._left = field, piece, still_to_place(field)
        options = [*(Option(own.name, str(own)) for own in BOX if own != piece), FINISH]
        title = f"place {piece.name.lower()}, {counted(sum(self._left.values()), 'piece')} to go"
        hint = "Click the shaded ground, turn it with Q and E, and confirm. Other pieces are on the left."
        super().__init__(
            Prompt(FieldPromptKind.TERRAIN, field.state.to_play, title, hint, is_listed=True),
            options,
            "piece",
            "F2.2",
        )

    def quarter_of(self, route: Route) -> tuple[int, float]:
        """The quarter that holds most of the piece, and what share."""
        shares = [scenery.share_in(self.field.setup.table, i, self._shape(route)) for i in range(4)]
        return shares.index(max(shares)), max(shares)

    def verdict(self, route: Route) -> Verdict:
        terrain, shape = self.field.terrain, self._shape(route)
        if not any(scenery.can_go(terrain, self.scenery, i) for i in self._left):
            return refused("F2.3", "This piece fits no quarter that needs one: choose another")
        if not terrain.outline.buffer(TOLERANCE).covers(shape):
            return refused("F2.2", "The piece must lie wholly on the table")
        index, share = self.quarter_of(route)
        if share <= 0.5 + TOLERANCE:
            return refused(
                "F2.2", f"At most {share:.0%} of it is in one quarter, and over half must be", share, 0.5
            )
        if index not in self._left:
            return refused("F2.2", f"The {QUARTERS[index]} quarter needs no more terrain")
        return scenery.check(terrain, self.scenery, shape, index)

    def legal_ground(self, facing: float) -> Shape:
        terrain = self.field.terrain
        return shapely.union_all(
            [scenery.room(terrain, self.scenery, facing, *own) for own in self._fits.items()]
        )

    def snapped(self, goal: Point) -> Point:
        return snapped_to(self.legal_ground(self.facing), goal)

    def opening(self) -> Routes:
        found = self.by_chance(Random(len(self.field.state.laid)), tuple(Fit), is_square=True)
        return found.routes if found else ()

    def sketch(self, route: Route, tone: Tone) -> Preview:
        rows = tuple(
            Row(
                f"{QUARTERS[i].capitalize()}: {left} more",
                _FITS[self._fits[i]] if i in self._fits else "no room",
                "F2.2",
            )
            for i, left in self._left.items()
        )
        seamless = self.legal_ground(route.facing).buffer(0.02, join_style="mitre")  # between the quarters
        summary = "Its centre may go anywhere on the shaded ground, as it is now turned."
        marks = Zone(seamless, Tone.GOOD), Zone(self._shape(route), tone, hatched=True)
        return Preview(marks, Report(str(self.scenery), summary, rows))

    def default(self) -> Answer:
        return Pick(FINISH.id)

    def candidates(self, rng: Random) -> list[Answer]:
        found = self.by_chance(rng, tuple(Fit))
        return [*([found] * 3 if found else []), Pick(rng.choice(self.options[:-1]).id), self.default()]

    def by_chance(self, rng: Random, fits: tuple[Fit, ...], is_square: bool = False) -> Moves | None:
        """In the quarter that needs most. Most pieces stand square to the table, if they can."""
        index = max(self._left, key=self._left.__getitem__)
        is_turned = not is_square and (self.scenery.is_oval or rng.random() < 0.25)
        facings = rng.sample(FACINGS, len(FACINGS)) if is_turned else [*rng.sample((0, 90), 2), *FACINGS]
        for fit, facing in ((fit, facing) for fit in fits for facing in facings):
            if (region := scenery.room(self.field.terrain, self.scenery, facing, index, fit)).area:
                return self.answer_at(spot_in(region, rng), facing)
        return None

    @cached_property
    def _fits(self) -> dict[int, Fit]:
        fits = {i: scenery.best_fit(self.field.terrain, self.scenery, i) for i in self._left}
        return {i: fit for i, fit in fits.items() if fit is not None}

    def _shape(self, route: Route) -> Shape:
        return shapely.Polygon(self.scenery.outline(route.path[-1], route.facing))


def _roll(play: Play) -> None:
    dice = play.roll(4, "for the quarters' terrain, from the north-west")
    play.log(Event("Terrain is rolled for each quarter", "F2.1", also=("F1.1",)))
    for name, face in zip(QUARTERS, dice, strict=True):
        text = f"{name.capitalize()}: {counted(PIECES[face], 'piece')}"
        play.log(Event(text, detail=True, dice=(face,), successes=(int(face > 1),)))
    play.now = play.now.replace(quarter_rolls=dice)
    if still_to_place(play.now):
        play.now = play.now.replace(to_play=roll_off(plain(play), (0, 0), "the first piece", "F2.2"))


async def _ask(play: Play) -> tuple[TerrainOrder, Moves] | Pick:
    order = TerrainOrder(play.now, BOX[0])
    while isinstance(answer := await order, Pick) and answer.option != FINISH.id:
        order = TerrainOrder(play.now, next(own for own in BOX if own.name == answer.option))
    return answer if isinstance(answer, Pick) else (order, answer)


def _by_chance(field: Field, rng: Random) -> tuple[TerrainOrder, Moves]:
    """Any piece that keeps its distance, before one is crowded in."""
    orders = [TerrainOrder(field, piece) for piece in rng.sample(BOX, len(BOX))]
    tries = ((order, order.by_chance(rng, (fit,))) for fit in Fit for order in orders)
    return next((order, found) for order, found in tries if found)


def _lay(play: Play, order: TerrainOrder, answer: Moves) -> None:
    (route,), state = answer.routes, play.now.state
    laid = Laid(order.quarter_of(route)[0], is_crowded=order.verdict(route).rule == "F2.3")
    play.now = play.now.replace(
        laid=(*state.laid, order.scenery.piece(route.path[-1], route.facing)),
        rolled=(*state.rolled, laid),
        to_play=1 - state.to_play,
    )
    text = f"{order.scenery.name} in the {QUARTERS[laid.quarter]}" + ", crowded in" * laid.is_crowded
    play.log(Event(text, "F2.3" if laid.is_crowded else "F2.2", state.to_play))
