"""The decision of where a squad moves (2), and how the move ends, such as by embarking (4.4)."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from random import Random

from game.engine.answers import Answer, Moves, Pick
from game.engine.decisions import Move, Offer, Option, Prompt, Routes
from game.engine.marks import Mark, Preview, Tone, Zone
from game.engine.slow_work import Slowly
from game.engine.verdict import Verdict
from game.systems.eggzone.rules.decisions.reaction_fire import ReactionFireDecision
from game.systems.eggzone.rules.display import captions
from game.systems.eggzone.rules.display.consequences.lone_move import outcome_of
from game.systems.eggzone.rules.display.movement.endings import EndingButtons, transport_at
from game.systems.eggzone.rules.display.movement.preview import MovePreview
from game.systems.eggzone.rules.proposals.goals import candidate_goals
from game.systems.eggzone.rules.proposals.movement.advance import advance_routes, had_best_unload
from game.systems.eggzone.rules.proposals.movement.closing_up import ClosingUp
from game.systems.eggzone.rules.proposals.movement.facing import Facing
from game.systems.eggzone.rules.proposals.movement.formation import Formation
from game.systems.eggzone.rules.proposals.movement.landing_spots import LandingSpots
from game.systems.eggzone.rules.queries import garrisons, transports
from game.systems.eggzone.rules.queries.infantry import crossing
from game.systems.eggzone.rules.queries.landing import hot_zones
from game.systems.eggzone.rules.queries.movement.endings import (
    Embark,
    Enter,
    Land,
    LeaveTable,
    Load,
    PlainMove,
    as_moves,
    ending_of,
    is_in_the_open,
)
from game.systems.eggzone.rules.queries.movement.leg import Leg
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId, WeaponRef, paths_by_model
from game.systems.eggzone.rules.state.position import garrison_at
from game.systems.eggzone.rules.state.state import GroundType
from game.table.measure import Point, distance, length, step

# A drag that goes past a half move by at most this share of a full move, and inches, snaps back to it.
_HALF_MOVE_SNAP, _MOST_SNAP = 0.12, 1.0
_HAIR = 0.05  # inches: a legal landing may lie this far outside the centres that are drawn


class _ReactionRisk:
    """A function that previews the reaction fire that a squad's routes would draw."""

    def __init__(self, battle: Battle, squad: SquadId) -> None:
        self._battle, self._squad = battle, squad

    @cached_property
    def weapons(self) -> list[WeaponRef]:
        return reacting_weapons(self._battle, self._squad)

    def __call__(self, routes: Routes) -> Preview:
        if not (routes and self.weapons):
            return Preview()
        return ReactionFireDecision(self._battle, routes, self.weapons).risk_preview()


class SquadMoveDecision(Move):
    """A decision of the paths that a squad takes in one leg of its move, and of how the leg ends.

    It joins the parts: `Leg` checks an answer, `Formation` and `ClosingUp` propose routes, `MovePreview`
    draws them, and `EndingButtons` makes the buttons.
    """

    pieces: tuple[ModelId, ...]

    def __init__(self, leg: Leg, prompt: Prompt, options: Sequence[Option] = ()) -> None:
        super().__init__(prompt, options)
        self.leg = leg
        self.pieces = tuple(leg.movers)
        self._battle = leg.battle
        self.formation = Formation(leg)
        self.facing = Facing(leg)
        self.closing_up = ClosingUp(self.formation)
        self.landing_spots = LandingSpots(self.formation.pathfinder)
        self._preview = MovePreview(leg, self.formation.pathfinder, _ReactionRisk(leg.battle, leg.squad))
        self._crossing_risk = _ReactionRisk(leg.battle_before_leaving, leg.squad)
        self._goal: Point | None = None  # where the player last dragged the squad

    def check_moves(self, moves: Moves) -> Verdict:
        return self.leg.check(moves)

    def can_do_more(self) -> bool:
        """Return whether the squad can do anything after a stop: move further, lift off, or embark."""
        has_move = any(
            self.formation.pathfinder.move_left(model, GroundType.ROAD) > 0.05 for model in self.pieces
        )
        return has_move or any(offer.verdict for offer in self.offers(self.opening()))

    def opening(self) -> Routes:
        return self._opening

    @cached_property
    def _opening(self) -> Routes:
        return self.facing.turned(self._advance or self._least_move) if self.leg.arrives else self._least_move

    @cached_property
    def _least_move(self) -> Routes:
        """Return routes that stand still, or that go only far enough to put an arriving squad down."""
        return self.formation.arrival_routes() if self.leg.arrives else self.formation.standing_routes()

    @cached_property
    def _advance(self) -> Routes | None:
        """Return the move towards the mission that is proposed for a squad that enters the table, if any."""
        if not self.leg.enters_table or had_best_unload(self.leg):
            return None
        weapons = reacting_weapons(self._battle, self.leg.squad)
        return advance_routes(
            self.formation,
            lambda routes: bool(weapons) and ReactionFireDecision(self._battle, routes, weapons).has_shot(),
        )

    def default(self) -> Answer:
        return next(iter(self.passes()), None) or self.legal_answers()[0]

    def legal_answers(self) -> list[Answer]:
        """Return the legal answers that use the proposed routes, with a plain move first."""
        offers = sorted(self.offers(self.opening()), key=lambda offer: ending_of(offer.id) != PlainMove())
        return [offer.answer for offer in offers if offer.verdict]

    def has_legal_move(self) -> bool:
        """Return whether the squad can move at all. The steps ask, so it does not wait for a proposal."""
        return any(offer.verdict for offer in self._ending_buttons(self._least_move))

    def candidates(self, rng: Random) -> list[Answer]:
        """Return moves for random play: to the mission, at an enemy, to a transport, or just anywhere."""
        setup, places = self._battle.setup, candidate_goals(self._battle, self.leg.squad)
        start = self.formation.pathfinder.start_point(self.pieces[0], (setup.table.width / 2, 0))
        anywhere = rng.uniform(0, setup.table.width), rng.uniform(0, setup.table.height)
        weights = [
            1 / (3 + distance(place, start)) ** (2 if self.leg.unit.is_infantry else 1) for place in places
        ]
        x, y = rng.choices(places, weights)[0] if places and rng.random() < 0.85 else anywhere
        near_place = x + rng.uniform(-3, 3), y + rng.uniform(-3, 3)
        goals = [(near_place, self.leg.can_stop and rng.random() < 0.6)]  # each says if it is a half move
        if friends := self._meeting_points():
            goals.append(
                (step(rng.choice(friends), rng.uniform(0, 360), setup.rules.embark_range + 0.8), True)
            )
        answers = [self.default(), *(Pick(option.id) for option in self.options if not option.is_pass)]
        for goal, half in goals:
            routes = self.formation.routes_toward(rng.choice(self.pieces), goal, half=half)
            for offer in self.offers(routes):
                if offer.verdict:
                    weight = 4 if isinstance(ending_of(offer.id), (LeaveTable, Enter)) else 1
                    answers += [offer.answer] * weight
        return answers

    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        return self.facing.turned(self._steer(ModelId(lead), goal, after))

    def _steer(self, lead: ModelId, goal: Point, after: Routes) -> Routes:
        battle, formation = self._battle, self.formation
        self._goal = goal
        if (carrier := transport_at(self.leg, goal)) and carrier in self.leg.boardable_transports:
            routes = formation.routes_toward(lead, goal, after, half=True)
            if self.leg.check(as_moves(routes, Embark(carrier))):
                return routes
            if not after and (closed_up := self.closing_up.routes_for(Embark(carrier))):
                return closed_up
        routes = formation.routes_toward(lead, goal, after)
        garrison = garrison_at(battle.terrain, goal)
        if garrison is not None and not after and not self.leg.check(as_moves(routes, Enter(garrison))):
            routes = self.closing_up.routes_for(Enter(garrison)) or routes
        if self.leg.can_stop and len(routes) == 1:
            path = routes[0].path
            half_move = self.formation.pathfinder.move_left(
                lead, self.leg.obstacles_for(lead, path[0]).ground_type_of(path), half=True
            )
            if 0 < length(path) - half_move <= min(_HALF_MOVE_SNAP * self.leg.unit.move, _MOST_SNAP):
                routes = formation.routes_toward(lead, goal, after, half=True)
        return self._snapped_to_landing(lead, routes, after)

    def _snapped_to_landing(self, lead: ModelId, routes: Routes, after: Routes) -> Routes:
        """Return routes to the nearest place where an aircraft has a reason to land, if some end near one."""
        path, prefix = paths_by_model(routes).get(lead), paths_by_model(after).get(lead, ())
        spot = path and self.landing_spots.snapped(lead, path[-1], prefix)
        if not path or not spot or spot == path[-1]:
            return routes
        if distance(spot, path[-1]) < _HAIR and self.leg.check(as_moves(routes, Land())):
            return routes
        return self.formation.routes_toward(lead, spot, after, half=True)

    def adjust(self, draft: Routes, piece: str, goal: Point) -> Routes:
        moved = self.formation.with_model_moved(draft, ModelId(piece), goal)
        return tuple(self.facing.turned((route,))[0] if route.piece == piece else route for route in moved)

    def prepare_guides(self, piece: str) -> Slowly[None]:
        leg, model, pathfinder = self.leg, ModelId(piece), self.formation.pathfinder
        yield from pathfinder.reach(model).rest()
        if leg.can_stop or leg.boardable_transports:
            yield from pathfinder.reach(model, half=True).rest()
        if leg.unit.is_aircraft:
            hot_zones(self._battle.position, leg.side)
            yield
            yield from self.landing_spots.prepare(model)

    def prepare(self) -> Slowly[None]:
        if self.leg.arrives:  # otherwise it proposes to stand still
            yield from self.prepare_steering(self.pieces[0])
            self.opening()
            yield

    def prepare_steering(self, lead: str) -> Slowly[None]:
        yield from self.formation.pathfinder.prepare()
        yield from self.facing.prepare()
        yield from self.landing_spots.prepare(ModelId(lead))

    def guides(self, piece: str, after: Routes = ()) -> tuple[Mark, ...]:
        prefix = next((route.path for route in after if route.piece == piece), ())
        centres = self.landing_spots.useful(ModelId(piece), prefix)
        landing = () if centres.is_empty else (Zone(centres, Tone.GOOD, caption=captions.LANDING),)
        return *self._preview.guides(ModelId(piece), prefix), *landing

    def preview(self, draft: Routes) -> Preview:
        return self._preview.preview(draft)

    def outcome(self, moves: Moves) -> Preview:
        leg, ending = self.leg, ending_of(moves.finish)
        if isinstance(ending, Enter):
            after, garrison = leg.battle, ending.garrison
            at, is_indoors = after.terrain.middle(garrison), garrisons.is_building(after, garrison)
            for model in self.pieces:
                after = after.with_model(
                    model, at=at, aboard=None, inside=garrison, away_from_wall=is_indoors
                )
        elif ending and is_in_the_open(ending) and isinstance(trips := leg.measure(moves.routes), list):
            after = leg.after_arrival(leg.battle, trips, ending)
        else:
            return Preview()
        return outcome_of(leg.battle_before_leaving, after, leg.squad)

    def offers(self, draft: Routes) -> list[Offer]:
        offers = self._ending_buttons(draft)
        if self.leg.enters_table and draft == self.opening() and not had_best_unload(self.leg):
            # The player has not said where, so Enter lands nothing.
            offers = [replace(offer, is_likely=ending_of(offer.id) == PlainMove()) for offer in offers]
        return [self._with_flame_warning(offer) for offer in offers] if self._flame_may_react else offers

    def _ending_buttons(self, draft: Routes) -> list[Offer]:
        is_untouched = not self.leg.arrives and draft == self.opening()
        return EndingButtons(self.leg, draft, is_untouched, self._goal, self.closing_up).offers()

    @cached_property
    def _flame_may_react(self) -> bool:
        return self.leg.unit.is_infantry and bool(reacting_weapons(self._battle, self.leg.squad))

    def _with_flame_warning(self, offer: Offer) -> Offer:
        """Add a warning if Flame could react on the last stretch of a move, which no route shows (12.6)."""
        battle, ending = self.leg.battle_before_leaving, ending_of(offer.id)
        if offer.warning or not offer.verdict or not isinstance(offer.answer, Moves):
            return offer
        routes: Routes = ()
        if isinstance(ending, Enter):
            routes = crossing.routes_into(battle, self.pieces, ending.garrison, offer.answer.routes)
        elif isinstance(ending, Embark) and self.leg.garrison_left is not None:
            routes = crossing.routes_aboard(battle, self.pieces, ending.carrier)
        if self._crossing_risk(routes).report is None:
            return offer
        return replace(offer, warning="Flame can react as they cross the open ground on their way in (12.6).")

    def _meeting_points(self) -> list[Point]:
        """Return the places where there is a transport to embark in, or a squad to load."""
        battle = self._battle
        to_load = transports.squads_to_load(battle, self.pieces[0]) if Load() in self.leg.endings else []
        models = self.leg.boardable_transports + [battle.on_table(squad)[0] for squad in to_load]
        return [battle.at(model) for model in models]
