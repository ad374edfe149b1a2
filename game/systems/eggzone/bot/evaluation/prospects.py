"""What it is worth to one squad to end its turn at each place: for the mission, to shoot, and to be shot."""

from functools import cache, cached_property
from math import fsum

import numpy as np
import shapely

from game.engine.odds import mean
from game.systems.eggzone.bot.evaluation.grid import UNREACHABLE
from game.systems.eggzone.bot.evaluation.position import Evaluation
from game.systems.eggzone.bot.evaluation.travel import turns_for, turns_for_each
from game.systems.eggzone.bot.mission.tasks import Requirement
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.proposals.shooting.worth import CARGO_AT_RISK
from game.systems.eggzone.rules.queries import garrisons, transports
from game.systems.eggzone.rules.queries.movement.allowance import half_of
from game.systems.eggzone.rules.queries.shooting import matchup
from game.systems.eggzone.rules.state.ids import SquadId
from game.table.measure import Point
from game.table.rays import Flags, Floats

_FIRE_IN_BUILDING, _FIRE_IN_AREA = 0.1, 0.4  # as shares of the danger just outside
_SHELTER_ON_THE_WAY = 0.8  # below 1, since shelter only delays the fire that the task will draw
_RANGE_TO_SPARE = 0.2  # inches, since a real path may end a little short of its cell
_COST_PER_STEP = 0.7  # points, so that a stop leaves room to spare where it can
_DISCOUNT_PER_TURN = 0.82  # the share of a plan's worth that is left after each turn of waiting


class SquadProspects:
    """What each place on the table is worth to one squad, in points, as the place to end its turn.

    A worth map is an array with a figure for every cell. Callers add up the maps that apply to a move.
    """

    def __init__(self, evaluation: Evaluation, squad: SquadId) -> None:
        self.squad, self.unit = squad, evaluation.battle.squads[squad].unit
        self.assignment = evaluation.assignments.of(squad)
        self.worth = evaluation.values.total_worth(evaluation.battle.members(squad))
        self._evaluation, self._battle, self._grid = evaluation, evaluation.battle, evaluation.grid
        self.danger, self._journey_worth_map = cache(self._danger), cache(self._journey_worth_map_for)

    @cached_property
    def riders(self) -> list["SquadProspects"]:
        """Return the prospects of each squad that this one carries."""
        return [
            SquadProspects(self._evaluation, squad) for squad in self._evaluation.travel.riders(self.squad)
        ]

    @property
    def with_riders(self) -> list["SquadProspects"]:
        """Return this squad's prospects, then those of its riders and of their riders."""
        return [self, *(each for rider in self.riders for each in rider.with_riders)]

    def _danger(self, flying: bool) -> Floats:
        return self._evaluation.firepower.danger(self.squad, flying) * self._evaluation.difficulty.caution

    def combat_worth_map(self, flying: bool) -> Floats:
        """Return the worth of its fire in later turns, less what it stands to lose, in each cell."""
        return self.shots_later - self.danger(flying) * self._at_risk

    def mission_worth_map(self, flying: bool) -> Floats:
        """Return what each cell is worth to its task, by how soon it would get there from the cell."""
        if self.assignment is None:
            return self._grid.filled()
        task = self.assignment.task
        least = self._final_step if task.needs_final_step(flying) else 0.0
        to_go = np.maximum(self._distances_to_task - task.reach, least)
        return task.worth_for_each(turns_for_each(to_go, self._pace)) * self.assignment.share

    def mission_worth_at(self, places: list[Point], flying: bool) -> float:
        """Return the worth to its task of its models' exact places, where a cell's centre could just miss."""
        if self.assignment is None:
            return 0.0
        if self.is_in_place(places, flying):
            return self.assignment.worth(0)
        task, grid = self.assignment.task, self._grid
        detour = min(
            self._distances_to_task[cell] - grid.distances_to_site(task.site)[cell]
            for cell in map(grid.cell, places)
        )
        to_go = shapely.MultiPoint(places).distance(task.site) + float(detour) - task.reach
        least = self._final_step if task.needs_final_step(flying) else 0.01
        return self.assignment.worth(turns_for(max(to_go, least), self._pace))

    def is_in_place(self, places: list[Point], flying: bool) -> bool:
        """Tell whether its models would be doing its task at these places."""
        if self.assignment is None or (task := self.assignment.task).needs_final_step(flying):
            return False
        return shapely.MultiPoint(places).distance(task.site) <= task.reach

    def can_do_task_from(self, garrison: int) -> bool:
        """Tell whether it can do its task from inside a garrison."""
        if self.assignment is None:
            return False
        if (task := self.assignment.task).garrison is not None:
            return task.garrison == garrison
        return self._battle.terrain.gap(garrison, task.site) <= task.reach

    def worth_inside(self, garrison: int) -> float:
        """Return what it is worth to infantry to end the turn in a garrison."""
        battle, cells = self._battle, self._grid.entry_cells(garrison)
        if not len(cells):
            return UNREACHABLE
        shelter = _FIRE_IN_BUILDING if garrisons.is_building(battle, garrison) else _FIRE_IN_AREA
        worth = float(
            self.shots_later[cells].max() - shelter * self.danger(False)[cells].mean() * self._at_risk
        )
        if garrisons.dp_left(battle, garrison) <= 5:  # it may well collapse
            worth -= self.worth * 0.8
        if self.assignment:
            nearest = float(self._distances_to_task[cells].min())
            lost_by_leaving = self.unit.move - half_of(battle.rules, self.unit.move)
            gap = max(nearest + lost_by_leaving - self.assignment.task.reach, 0.1)
            on_the_way = _SHELTER_ON_THE_WAY * self.assignment.worth(turns_for(gap, self.unit.move))
            worth += self.assignment.worth(0) if self.can_do_task_from(garrison) else on_the_way
        return worth + self._cqb_gain(garrison)

    @cached_property
    def disembark_worth_map(self) -> Floats:
        """Return the best that it could do on getting out of a transport that stands in each cell."""
        if self._evaluation.values.holds_objective(self.squad):
            return self._grid.filled(UNREACHABLE)
        flying = self.unit.is_aircraft
        worth_map = (
            self.mission_worth_map(flying)
            + self.combat_worth_map(flying)
            + self.cargo_worth_map(True, flying)
        )
        rules, passable = self._battle.rules, self._grid.standing_cells(self.unit.type)
        walk = rules.disembark_range + half_of(rules, self.unit.move)
        worth_map = self._grid.best_nearby(worth_map, walk, passable, _COST_PER_STEP)
        if self.unit.is_infantry:  # 7.2: it enters a garrison only if the transport itself is in range
            reach = self._carriers_rim + rules.garrison_entry_range - _RANGE_TO_SPARE
            for garrison in garrisons.all_garrisons(self._battle):
                gaps = self._grid.distances_to_site(self._battle.terrain.shapes[garrison])
                cells = gaps <= reach
                inside = self.worth_inside(garrison) - _COST_PER_STEP * gaps[cells]
                worth_map[cells] = np.maximum(worth_map[cells], inside)
        return worth_map

    @property
    def _carriers_rim(self) -> float:
        """Return how far from its transport's centre ranges run. It is 0 if it may be dropped in flight."""
        carrier = self._evaluation.travel.carrier_of(self.squad)
        if carrier is None or self.unit.traits.rapid_insertion_leeway is not None:
            return 0
        return transports.rim_of(self._battle.rules, self._battle.squads[carrier].unit)

    def cargo_worth_map(self, unloading: bool, flying: bool) -> Floats:
        """Return what each cell is worth to those aboard. If it is `unloading`, those that gain get out."""
        worth_map = self._grid.filled()
        for rider in self.riders:
            aboard = self.aboard_worth_map(rider, flying)
            may_leave = unloading and (not flying or rider.unit.traits.rapid_insertion_leeway is not None)
            worth_map += np.maximum(aboard, rider.disembark_worth_map) if may_leave else aboard
        return worth_map

    def aboard_worth_map(self, rider: "SquadProspects", flying: bool) -> Floats:
        """Return what it is worth to a rider to be still aboard in each cell."""
        share = 0 if self.unit.traits.is_gate else CARGO_AT_RISK
        return self._journey_worth_map(rider) - self.danger(flying) * (share * rider._at_risk)

    def gain_by_unloading(self, rider: "SquadProspects", cell: int) -> float:
        """Return what a rider gains by getting out with the transport in a cell, over staying aboard."""
        return float(rider.disembark_worth_map[cell] - self.aboard_worth_map(rider, False)[cell])

    @cached_property
    def stopping_cells(self) -> Flags:
        """Return the cells where it could load or unload."""
        if self.unit.type is UnitType.AIRCRAFT:
            return self._grid.landing_cells(
                self._battle.position, self.unit, self._evaluation.side, self.squad
            )
        return self._grid.standing_cells(self.unit.type)

    def loading_cells(self, passenger: SquadId) -> Flags:
        """Return the cells where it could stop with every model of a squad in reach (4.4.3, 7.4.2)."""
        battle, cells = self._battle, self.stopping_cells.copy()
        for model in battle.on_table(passenger):
            gaps = self._grid.distances_to_site(battle.origin(model))
            cells &= gaps <= transports.embark_reach(battle, battle.members(self.squad)[0], model)
            if battle.models[model].inside is None:
                cells &= gaps >= self.unit.radius + battle.unit(model).radius
        return cells

    def _journey_worth_map_for(self, rider: "SquadProspects") -> Floats:
        """Return the worth of each cell as a step towards the best place to unload a rider later."""
        grid = self._grid
        here = self._evaluation.travel.place(self.squad, (grid.layout.width / 2, grid.layout.height / 2))
        worth_map = np.where(
            self.stopping_cells,
            rider.disembark_worth_map - self.danger(self.unit.is_aircraft) * self.worth,
            UNREACHABLE,
        )
        gaps = np.maximum(grid.distances_to_point(here) - self.unit.move, 0)
        best = int((worth_map * self._share_left(gaps)).argmax())
        way = grid.travel_distances(shapely.Point(grid.centre(best)), self.unit.type)
        return np.asarray(max(worth_map[best], 0) * self._share_left(way))

    def _share_left(self, gaps: Floats) -> Floats:
        """Return the share of a plan's worth that is left, if its stop is `gaps` away as this turn ends."""
        if self._evaluation.values.turns_left <= 0:
            return np.zeros_like(gaps)
        move, turns = max(self.unit.move, 1), self._evaluation.values.turns_left + 1
        waits = 0.8 + np.where(
            gaps > half_of(self._battle.rules, move), 0.2 + gaps / move, gaps * (0.4 / move)
        )
        return np.asarray(np.maximum(1 - waits / turns, 0) * _DISCOUNT_PER_TURN**waits)

    @cached_property
    def _at_risk(self) -> float:
        """Return the points lost if the squad is destroyed, which include a share of its task."""
        return self.worth + (0.3 * self.assignment.worth(0.5) if self.assignment else 0)

    @cached_property
    def shots_later(self) -> Floats:
        """Return for each cell what its fire in later turns would be worth, if it ended this turn there."""
        return self._evaluation.firepower.shots_later(self.squad)

    @cached_property
    def _distances_to_task(self) -> Floats:
        assert self.assignment is not None
        return self._grid.travel_distances(self.assignment.task.site, self.unit.type)

    @property
    def _final_step(self) -> float:
        """Return the distance that entering or landing counts as. Either takes a turn, however near it is."""
        return self._pace / 2

    @property
    def _pace(self) -> float:
        """Return the inches that it covers in a turn: less if it must land, since landing halves a move."""
        must_land = self.assignment and self.assignment.task.requirement is Requirement.LANDING
        return self.unit.move * 0.7 if must_land else self.unit.move

    def _cqb_gain(self, garrison: int) -> float:
        """Return what two rounds of CQB in a garrison would win, less what they would cost (7.9)."""
        enemies = garrisons.squads_in(self._battle, garrison, 1 - self._evaluation.side)
        return fsum(
            self._cqb_damage_worth(self.squad, enemy) - self._cqb_damage_worth(enemy, self.squad)
            for enemy in enemies
        )

    def _cqb_damage_worth(self, attacker: SquadId, defender: SquadId) -> float:
        battle = self._battle
        attacks = (
            matchup.cqb_attack(style, battle.squad_dp(attacker), battle.squads[defender].unit, battle.rules)
            for style in battle.squads[attacker].unit.cqb
        )
        share = 2 * max(mean(odds(attack)) for attack in attacks) / battle.squad_dp(defender)
        return min(share, 1) * self._evaluation.values.total_worth(battle.members(defender))
