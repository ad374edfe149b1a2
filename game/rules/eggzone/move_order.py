"""The decision of where a squad moves, and what it does on arriving."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from random import Random

from game.engine.answers import Answer, Moves, Pick
from game.engine.decisions import Move, Offer, Option, Prompt, Routes, WeaponId
from game.engine.marks import Label, Mark, Preview, Report, Ring, Row, Stroke, Tone, Zone
from game.engine.verdict import Verdict, refused
from game.rules.eggzone import coherency, transports
from game.rules.eggzone.allowance import allowances
from game.rules.eggzone.battle import counted
from game.rules.eggzone.formation import Formation
from game.rules.eggzone.landing import hot_zones, template_radius
from game.rules.eggzone.leg import EMBARK, LAND, LOAD, MOVE, UNLOAD, Leg, Trip
from game.rules.eggzone.position import DIFFICULT
from game.rules.eggzone.reaction import Reaction, reacting_weapons
from game.rules.eggzone.state import Going
from game.rules.eggzone.targeting import is_ready, weapon_of, weapons_of
from game.rules.eggzone.units import Arc, UnitType
from game.table.measure import Point, between, distance, inches, length, step, within
from game.table.terrain import trace

_CATCH = 0.12  # of a full move: how far past the half-move mark a drag still rests on it


class MoveOrder(Move):
    def __init__(self, leg: Leg, prompt: Prompt, options: Sequence[Option] = ()) -> None:
        super().__init__(prompt, options)
        self.leg = leg
        self.battle = leg.battle
        self.pieces = tuple(leg.movers)
        self.formation = Formation(leg)

    def check_moves(self, moves: Moves) -> Verdict:
        return self.leg.check(moves)

    def can_do_more(self) -> bool:
        """Whether there is anything to ask after a stop: more move, a lift-off, a transport to board."""
        has_move = any(self.formation.ways.left(model, Going.ROAD) > 0.05 for model in self.pieces)
        return has_move or any(offer.verdict for offer in self.offers(self.formation.standing()))

    def opening(self) -> Routes:
        return self._arrival if self.leg.enters or self.leg.disembarks else self.formation.standing()

    @cached_property
    def _arrival(self) -> Routes:
        """For models that are not yet on the table: a legal formation, heading for a focal point."""
        lead, table = self.pieces[0], self.battle.setup.table
        home = self.formation.ways.home(lead, (table.width / 2, 0))
        goals = sorted(
            [*self.battle.setup.focal_points, (table.width / 2, table.height / 2)],
            key=lambda goal: distance(goal, home),
        )
        if self.leg.enters:
            goals = [
                between((x, home[1]), (x, table.height / 2), 3 / table.height * 2)
                for x in _across(table.width)
            ]
        else:
            goals += [step(home, 45 * eighth, far) for far in (2, 9, 0.8) for eighth in range(8)]
        best: Routes = ()
        for goal in goals:
            routes = self.formation.toward(lead, goal)
            if len(routes) == len(self.pieces) and not self._stragglers(routes):
                return routes
            best = max(best, routes, key=len)
        return best

    def default(self) -> Answer:
        return (
            Moves(self.opening(), MOVE)
            if len(self.opening()) == len(self.pieces) and not self.passes()
            else self.passes()[0]
        )

    def candidates(self, rng: Random) -> list[Answer]:
        """Moves with some purpose: to a focal point, at an enemy, to a transport, or just somewhere."""
        battle, table = self.battle, self.battle.setup.table
        lures = [
            *battle.setup.focal_points,
            *(body.at for body in battle.position.bodies.values() if body.side != self.leg.side),
        ]
        x, y = rng.choice(
            [
                *rng.sample(lures, min(3, len(lures))),
                (rng.uniform(0, table.width), rng.uniform(0, table.height)),
            ]
        )
        goals = [((x + rng.uniform(-3, 3), y + rng.uniform(-3, 3)), self._may_halve and rng.random() < 0.6)]
        if friends := self._meeting_points():
            goals.append((step(rng.choice(friends), rng.uniform(0, 360), 2.8), True))
        answers: list[Answer] = [self.default()]
        for goal, half in goals:
            routes = self.formation.toward(rng.choice(self.pieces), goal, half=half)
            answers += [offer.answer for offer in self.offers(routes) if offer.verdict]
        return answers + [Pick(option.id) for option in self.options if not option.is_pass]

    def steer(self, lead: str, goal: Point, after: Routes = ()) -> Routes:
        for carrier in self._boardable:  # a goal by a transport most likely means getting in
            if within(
                distance(goal, self.battle.at(carrier)), transports.embark_reach(self.battle, carrier, lead)
            ):
                routes = self.formation.toward(lead, goal, after, half=True)
                if self.leg.check(Moves(routes, EMBARK + carrier)):
                    return routes
        routes = self.formation.toward(lead, goal, after)
        if self._may_halve and len(routes) == 1:
            path, ways = routes[0].path, self.formation.ways
            half = ways.left(lead, self.leg.passage(lead, path[0]).going(path), half=True)
            if 0 < length(path) - half < _CATCH * self.leg.unit.move:
                return self.formation.toward(lead, goal, after, half=True)
        return routes

    def adjust(self, draft: Routes, piece: str, goal: Point) -> Routes:
        return self.formation.adjusted(draft, piece, goal)

    def guides(self, piece: str, after: Routes = ()) -> tuple[Mark, ...]:
        battle, ways = self.battle, self.formation.ways
        prefix = next((route.path for route in after if route.piece == piece), ())
        marks: list[Mark] = [Zone(ways.region(piece, prefix), Tone.OWN)]
        has_half = ways.left(piece, Going.OPEN, half=True) < ways.left(piece, Going.OPEN)
        if has_half and (self._may_halve or self._boardable):
            marks.append(Zone(ways.region(piece, prefix, half=True), Tone.OWN))
        if self.leg.unit.is_aircraft:
            marks.append(Zone(hot_zones(battle.position, self.leg.side), Tone.BAD, hatched=True))
        for carrier in self._boardable:
            marks.append(
                Ring(
                    battle.at(carrier),
                    transports.embark_reach(battle, carrier, piece),
                    Tone.GOOD,
                    dashed=True,
                )
            )
        wrecks = [
            carrier
            for carrier in transports.carriers_of(battle, self.leg.squad)
            if not battle.is_alive(carrier)
        ]
        return (
            *marks,
            *(Ring(battle.at(wreck), battle.unit(wreck).radius, Tone.BAD, dashed=True) for wreck in wrecks),
        )

    def offers(self, draft: Routes) -> list[Offer]:
        is_still = draft == self.formation.standing() and len(draft) == len(self.pieces)
        lost = self._stragglers(draft)
        warning = f"{counted(len(lost), 'model')} would be out of coherency, and lost (1.8)." if lost else ""
        offers, is_down = [], self._is_landed
        for finish in sorted(self.leg.finishes, key=self._rank):
            verdict = self.leg.check(Moves(draft, finish))
            if len(draft) < len(self.pieces):
                verdict = refused(
                    "2.2", f"There is room there for only {len(draft)} of {len(self.pieces)} models"
                )
            if is_still and finish == (LAND if is_down else MOVE):
                continue  # the pass says it better
            if (
                finish.startswith(EMBARK)
                and not verdict
                and self.battle.models[finish.removeprefix(EMBARK)].flying
            ):
                continue
            is_likely = finish == MOVE or (
                not is_still and finish != LAND and (self.leg.unit.is_aircraft or finish.startswith(EMBARK))
            )
            offers.append(
                Offer(finish, self._label(finish, draft), Moves(draft, finish), verdict, warning, is_likely)
            )
        return offers

    def preview(self, draft: Routes) -> Preview:
        trips = self.leg.measure(draft)
        if isinstance(trips, Verdict) or all(trip.stays for trip in trips):
            return Preview(tuple(self._front_arcs(draft)))
        furthest = max(trips, key=lambda trip: trip.length)
        halved = self.leg.distance_verdict(furthest, UNLOAD)
        finish = UNLOAD if self._may_halve and halved else MOVE
        gauge = self.leg.distance_verdict(furthest, finish)
        radius = self.leg.unit.radius
        marks: list[Mark] = [
            *(Stroke(trip.route.path, Tone.OWN, width=2.5) for trip in trips),
            *self._front_arcs(draft),
        ]
        rows = self._allowance_rows(furthest, finish != MOVE) + self._silenced(trips)
        for route in self._stragglers(draft):
            marks += [
                Ring(route.path[-1], radius + 0.2, Tone.BAD),
                Label(route.path[-1], "Out of coherency", Tone.BAD, radius),
            ]
            rows.append(
                Row(f"{self.battle.name(route.piece)} is over 3″ from the rest", "lost", "1.8", tone=Tone.BAD)
            )
        marks.append(Label(furthest.route.path[-1], gauge.text, Tone.OWN if gauge else Tone.BAD, radius))
        if not self.leg.unit.is_aircraft:
            return Preview(tuple(marks), Report("If you move here", "", tuple(rows)))
        if self._may_halve and halved:
            marks += self._landing_marks(furthest)
        risk = Reaction(self.battle, draft, self._enemy_aa).risk()
        if risk.report:
            costs = (*(row for row in rows if row.tone is not Tone.PLAIN), *self._bail_out_risk(furthest))
            return Preview((*marks, *risk.marks), replace(risk.report, rows=risk.report.rows + costs))
        return Preview(
            tuple(marks), Report("If you fly this path", "No AA weapon can react to it.", tuple(rows))
        )

    @cached_property
    def _may_halve(self) -> bool:
        """Whether the player is likely to want to stop at half a move."""
        return UNLOAD in self.leg.finishes or LOAD in self.leg.finishes

    @cached_property
    def _boardable(self) -> list[str]:
        carriers = [finish.removeprefix(EMBARK) for finish in self.leg.finishes if finish.startswith(EMBARK)]
        return [carrier for carrier in carriers if transports.is_open(self.battle, carrier)]

    @cached_property
    def _is_landed(self) -> bool:
        first = self.battle.models[self.pieces[0]]
        return self.leg.unit.is_aircraft and first.at is not None and not first.flying

    @cached_property
    def _enemy_aa(self) -> list[WeaponId]:
        return reacting_weapons(self.battle, 1 - self.leg.side)

    def _meeting_points(self) -> list[Point]:
        """Where there is a transport to board, or a squad to pick up."""
        battle = self.battle
        riders = transports.riders_for(battle, self.pieces[0]) if LOAD in self.leg.finishes else []
        models = self._boardable + [battle.on_table(squad)[0] for squad in riders]
        return [battle.at(model) for model in models]

    def _rank(self, finish: str) -> int:
        return 0 if finish == UNLOAD else 2 if finish == MOVE else 3 if finish == LAND else 1

    def _label(self, finish: str, draft: Routes) -> str:
        stays = (
            not self.leg.enters
            and not self.leg.disembarks
            and all(length(route.path) == 0 for route in draft)
        )
        if finish.startswith(EMBARK):
            return f"Embark in {self.battle.name(finish.removeprefix(EMBARK))}"
        if finish in (UNLOAD, LOAD):
            lands = self.leg.unit.is_aircraft and not (stays and self._is_landed)
            first = "Land" if lands else "Disembark" if self.leg.disembarks else "Move"
            return f"{finish.capitalize()} here" if stays and not lands else f"{first} and {finish}"
        if finish == LAND:
            return "Turn on the spot" if stays and self._is_landed else "Land"
        if stays:
            return "Lift off" if self._is_landed else "Turn on the spot"
        return (
            "Disembark here"
            if self.leg.disembarks
            else "Fly here"
            if self.leg.unit.is_aircraft
            else "Move here"
        )

    def _stragglers(self, draft: Routes) -> Routes:
        if not (self.leg.enters or self.leg.disembarks) and all(length(route.path) == 0 for route in draft):
            return ()
        kept = coherency.keepable(
            self.battle, self.leg.squad, {route.piece: route.path[-1] for route in draft}
        )
        return tuple(route for route in draft if route.piece not in kept[0])

    def _allowance_rows(self, trip: Trip, half: bool) -> list[Row]:
        steps = allowances(self.battle, trip.route.piece, trip.going, half or self.leg.disembarks)
        return [
            Row(
                limit.reason[0].upper() + limit.reason[1:],
                inches(limit.inches),
                limit.rule,
                limit is steps[-1],
            )
            for limit in steps
        ]

    def _silenced(self, trips: list[Trip]) -> list[Row]:
        if self.leg.disembarks:
            return [Row("No shooting after disembarking", "", "4.2", tone=Tone.WARN)]
        after = self.leg.arrived(self.battle, trips, MOVE)
        limited = [
            weapon
            for weapon in weapons_of(after, self.pieces)
            if weapon_of(after, weapon).move_fire is not None
        ]
        silenced = [
            weapon_of(after, weapon)
            for weapon in limited
            if is_ready(self.battle, weapon) and not is_ready(after, weapon)
        ]
        return [
            Row(
                f"Silences the {weapon.name}", f"limit {inches(weapon.move_fire or 0)}", "1.9", tone=Tone.WARN
            )
            for weapon in dict.fromkeys(silenced)
        ]

    def _bail_out_risk(self, trip: Trip) -> list[Row]:
        battle, riders = self.battle, self.battle.passengers(trip.route.piece)
        if any(battle.unit(rider).type is UnitType.SKIMMER for rider in riders):
            difficult = battle.terrain.of_kind(*DIFFICULT)
            if (i := battle.terrain.touched(difficult, trace(trip.route.path), 0)) is not None:
                text = f"Skimmers aboard could not bail out over {battle.terrain.pieces[i].title}"
                return [Row(text, "", "2.2.3", tone=Tone.WARN)]
        return []

    def _landing_marks(self, trip: Trip) -> list[Mark]:
        verdict, at, radius = (
            self.leg.landing_verdict(trip),
            trip.route.path[-1],
            template_radius(self.leg.unit.dp),
        )
        tone = Tone.GOOD if verdict else Tone.BAD
        return [*verdict.marks, Ring(at, radius, tone), Label(at, verdict.text, tone, radius)]

    def _front_arcs(self, draft: Routes) -> list[Mark]:
        """The edges of the front arc, for a unit whose facing matters."""
        if all(weapon.arc is Arc.ALL for weapon in self.leg.unit.weapons):
            return []
        radius = self.leg.unit.radius
        return [
            Stroke(
                tuple(step(route.path[-1], route.facing + side, by) for by in (radius, radius + 0.9)),
                Tone.PLAIN,
                width=1,
            )
            for route in draft
            for side in Arc.FRONT.limits
        ]


def _across(width: float) -> list[float]:
    """Places along an edge, from its middle outward."""
    return sorted((width * i / 12 for i in range(1, 12)), key=lambda x: abs(x - width / 2))
