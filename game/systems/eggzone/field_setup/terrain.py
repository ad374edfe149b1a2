"""Rolling for each quarter's terrain, and taking turns to place it (F2.1 to F2.3)."""

from functools import cached_property
from itertools import product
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
from game.systems.eggzone.field_setup.field import FINISH, FieldPosition, Play, as_battle_play, automatic_rng
from game.systems.eggzone.field_setup.prompts import FieldPromptKind
from game.systems.eggzone.field_setup.random_points import random_point_in
from game.systems.eggzone.field_setup.scenery import FACINGS, SCENERY, Fit, Scenery
from game.systems.eggzone.field_setup.state import Stage, TerrainPlacement
from game.systems.eggzone.rules.decisions.site import SiteDecision, snapped_to
from game.systems.eggzone.rules.house_rules import HouseRules
from game.table.measure import TOLERANCE, Point, inches
from game.words import count_of


def pieces_by_roll(rules: HouseRules) -> dict[int, int]:
    """Return how many pieces a quarter gets for each roll (F2.1)."""
    counts = (
        rules.terrain_on_1,
        rules.terrain_on_2,
        rules.terrain_on_3,
        rules.terrain_on_4,
        rules.terrain_on_5,
        rules.terrain_on_6,
    )
    return dict(enumerate(counts, 1))


def still_to_place(field: FieldPosition) -> dict[int, int]:
    """Return how many more pieces each quarter needs, by its index, leaving out those that are full."""
    placed = [placement.quarter for placement in field.state.terrain_placements]
    wanted = pieces_by_roll(field.rules)
    left = {i: wanted[face] - placed.count(i) for i, face in enumerate(field.state.quarter_rolls)}
    return {i: count for i, count in left.items() if count > 0}


async def place_terrain(play: Play) -> None:
    """Play one step of the terrain stage: the rolls, one piece, or all the rest if it is left to the game."""
    if not play.now.state.quarter_rolls:
        _roll_quarters(play)
    elif isinstance(answer := await _ask_for_piece(play), Pick):
        rng = automatic_rng(play)
        while still_to_place(play.now):
            _place_piece(play, *_random_piece(play.now, rng))
    else:
        _place_piece(play, *answer)
    if not still_to_place(play.now):
        play.now = play.now.replace(stage=Stage.MARKERS)


class TerrainDecision(SiteDecision):
    """The decision of where to place a piece of terrain. Its options switch to another kind of piece."""

    def __init__(self, field: FieldPosition, piece: Scenery) -> None:
        self.field, self.scenery, self._pieces_needed = field, piece, still_to_place(field)
        options = [*(Option(choice.name, str(choice)) for choice in SCENERY if choice != piece), FINISH]
        title = f"place {piece.name.lower()}, {count_of(sum(self._pieces_needed.values()), 'piece')} to go"
        hint = "Click the shaded ground, turn it with Q and E, and confirm. Other pieces are on the left."
        super().__init__(
            Prompt(FieldPromptKind.TERRAIN, field.state.to_play, title, hint, is_listed=True),
            options,
            "piece",
            "F2.2",
        )

    def quarter_of(self, route: Route) -> tuple[int, float]:
        """Return the quarter that holds most of the piece, and the fraction of the piece that is in it."""
        shares = [
            scenery.fraction_in_quarter(self.field.setup.table, i, self._shape(route)) for i in range(4)
        ]
        return shares.index(max(shares)), max(shares)

    def verdict(self, route: Route) -> Verdict:
        terrain, shape = self.field.terrain, self._shape(route)
        if not any(
            scenery.fits_quarter(terrain, self.field.rules, self.scenery, i) for i in self._pieces_needed
        ):
            return refused("F2.3", "This piece fits no quarter that needs one: choose another")
        if not terrain.outline.buffer(TOLERANCE).covers(shape):
            return refused("F2.2", "The piece must lie wholly on the table")
        index, share = self.quarter_of(route)
        if share <= (needed := self.field.rules.terrain_in_quarter / 100) + TOLERANCE:
            text = f"At most {share:.0%} of it is in one quarter, and over {needed:.0%} must be"
            return refused("F2.2", text, share, needed)
        if index not in self._pieces_needed:
            return refused("F2.2", f"The {QUARTERS[index]} quarter needs no more terrain")
        return scenery.check_spacing(terrain, self.field.rules, self.scenery, shape, index)

    def legal_ground(self, facing: float) -> Shape:
        """Return where the centre of the piece may go, when it is turned to `facing`."""
        terrain = self.field.terrain
        return shapely.union_all(
            [
                scenery.legal_centres(terrain, self.field.rules, self.scenery, facing, i, fit)
                for i, fit in self._fits.items()
            ]
        )

    def snapped(self, goal: Point) -> Point:
        return snapped_to(self.legal_ground(self.facing), goal)

    def opening(self) -> Routes:
        found = self.random_answer(Random(len(self.field.state.placed_pieces)), tuple(Fit), is_square=True)
        return found.routes if found else ()

    def sketch(self, route: Route, tone: Tone) -> Preview:
        labels = {
            Fit.APART: f"{inches(self.field.rules.terrain_gap)} from the rest",
            Fit.ADJACENT: "touching a piece",
            Fit.OVERLAPPING: "overlapping",
        }
        rows = tuple(
            Row(
                f"{QUARTERS[i].capitalize()}: {left} more",
                labels[self._fits[i]] if i in self._fits else "no room",
                "F2.2",
            )
            for i, left in self._pieces_needed.items()
        )
        # The buffer closes the thin gaps between the quarters.
        seamless = self.legal_ground(route.facing).buffer(0.02, join_style="mitre")
        summary = "Its centre may go anywhere on the shaded ground, as it is now turned."
        marks = Zone(seamless, Tone.GOOD), Zone(self._shape(route), tone, hatched=True)
        return Preview(marks, Report(str(self.scenery), summary, rows))

    def default(self) -> Answer:
        return Pick(FINISH.id)

    def candidates(self, rng: Random) -> list[Answer]:
        found = self.random_answer(rng, tuple(Fit))
        answers: list[Answer] = [found] * 3 if found else []  # repeated, so that it is the likeliest
        return [*answers, Pick(rng.choice(self.options[:-1]).id), self.default()]

    def random_answer(self, rng: Random, fits: tuple[Fit, ...], is_square: bool = False) -> Moves | None:
        """Return a random place in the quarter that needs most pieces, or None if there is no room.

        `fits` are tried in order. Most pieces stand square to the table if they can, and with `is_square` all
        do.
        """
        index = max(self._pieces_needed, key=self._pieces_needed.__getitem__)
        is_turned = not is_square and (self.scenery.is_oval or rng.random() < 0.25)
        facings = rng.sample(FACINGS, len(FACINGS)) if is_turned else [*rng.sample((0, 90), 2), *FACINGS]
        for fit, facing in product(fits, facings):
            region = scenery.legal_centres(
                self.field.terrain, self.field.rules, self.scenery, facing, index, fit
            )
            if region.area:
                return self.answer_at(random_point_in(region, rng), facing)
        return None

    @cached_property
    def _fits(self) -> dict[int, Fit]:
        """Return the piece's best fit in each quarter that needs terrain and has room for it."""
        fits = {
            i: scenery.best_fit(self.field.terrain, self.field.rules, self.scenery, i)
            for i in self._pieces_needed
        }
        return {i: fit for i, fit in fits.items() if fit is not None}

    def _shape(self, route: Route) -> Shape:
        return shapely.Polygon(self.scenery.outline(route.path[-1], route.facing))


def _roll_quarters(play: Play) -> None:
    dice = play.roll(4, "for the quarters' terrain, from the north-west")
    play.log(Event("Terrain is rolled for each quarter", "F2.1", also=("F1.1",)))
    for name, face in zip(QUARTERS, dice, strict=True):
        pieces = pieces_by_roll(play.now.rules)[face]
        text = f"{name.capitalize()}: {count_of(pieces, 'piece')}"
        play.log(
            Event(text, detail=True, dice=(face,), successes=(int(pieces > 0),), label=name.capitalize())
        )
    play.now = play.now.replace(quarter_rolls=dice)
    if still_to_place(play.now):
        play.now = play.now.replace(to_play=roll_off(as_battle_play(play), (0, 0), "the first piece", "F2.2"))


async def _ask_for_piece(play: Play) -> tuple[TerrainDecision, Moves] | Pick:
    """Ask for a piece and its place. Return the `Pick` instead if the player leaves it to the game."""
    decision = TerrainDecision(play.now, SCENERY[0])
    while isinstance(answer := await decision, Pick) and answer.option != FINISH.id:
        decision = TerrainDecision(
            play.now, next(choice for choice in SCENERY if choice.name == answer.option)
        )
    return answer if isinstance(answer, Pick) else (decision, answer)


def _random_piece(field: FieldPosition, rng: Random) -> tuple[TerrainDecision, Moves]:
    """Return a random piece and its place, preferring any piece that fits to one that must be crowded in."""
    decisions = [TerrainDecision(field, piece) for piece in rng.sample(SCENERY, len(SCENERY))]
    tries = ((decision, decision.random_answer(rng, (fit,))) for fit in Fit for decision in decisions)
    return next((decision, found) for decision, found in tries if found)


def _place_piece(play: Play, decision: TerrainDecision, answer: Moves) -> None:
    (route,), state = answer.routes, play.now.state
    placement = TerrainPlacement(
        decision.quarter_of(route)[0], is_crowded=decision.verdict(route).rule == "F2.3"
    )
    play.now = play.now.replace(
        placed_pieces=(*state.placed_pieces, decision.scenery.piece(route.path[-1], route.facing)),
        terrain_placements=(*state.terrain_placements, placement),
        to_play=1 - state.to_play,
    )
    text = f"{decision.scenery.name} in the {QUARTERS[placement.quarter]}"
    if placement.is_crowded:
        text += ", crowded in"
    play.log(Event(text, "F2.3" if placement.is_crowded else "F2.2", state.to_play))
