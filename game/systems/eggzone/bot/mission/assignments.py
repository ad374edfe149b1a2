"""Which squad takes which task, and which transport picks up which squad."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from game.systems.eggzone.bot.evaluation.travel import TravelTimes
from game.systems.eggzone.bot.evaluation.values import PointValues
from game.systems.eggzone.bot.mission import field_tasks, tasks
from game.systems.eggzone.bot.mission.tasks import Requirement, Task, worth_at_each_delay
from game.systems.eggzone.field_setup.field import FieldPosition
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.queries import transports
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.state.ids import SquadId

_CLOSE_CALL = 110  # points either way, within which a majority is in doubt
_WORTH_SENDING = 0.1  # VP that a squad must add to be given a task
_WORTH_A_LIFT = 0.12  # VP that a squad must gain to want a lift
_POOR_SEARCHER = 0.4  # the worth in a search of a squad that is not standard infantry (9.2.1)


@dataclass(frozen=True)
class Assignment:
    """A task that has been given to a squad."""

    task: Task
    share: float  # the share of the task's worth that this squad adds

    def worth(self, delay: float) -> float:
        return self.task.worth(delay) * self.share


BySquad = dict[SquadId, Assignment]


class Assignments:
    """The sharing out of tasks among one side's squads. Ask it for a squad's task with `of`.

    Troops are assigned first, then ground transports, then aircraft, since each may serve those before it. A
    later round is worked out only when one of its squads is asked about.
    """

    def __init__(
        self,
        values: PointValues,
        travel: TravelTimes,
        side: int,
        noise_factor: Callable[[str], float],
        uses_aircraft: bool,
    ) -> None:
        self._battle, self._values, self._travel, self._side = values.battle, values, travel, side
        self._noise_factor, self._uses_aircraft = noise_factor, uses_aircraft

    def of(self, squad: SquadId) -> Assignment | None:
        """Return a squad's assignment, or None. A loaded transport has none, since it serves its riders."""
        unit = self._travel.unit(squad)
        if self._values.holds_objective(squad):
            return self._extraction
        if self._travel.riders(squad) or (unit.is_aircraft and not (unit.carries or self._uses_aircraft)):
            return None
        if unit.is_aircraft:
            return self._for_all_units.get(squad)
        return (self._for_ground_units if unit.carries else self._for_troops).get(squad)

    def wants_lift(self, squad: SquadId) -> bool:
        """Tell whether a transport would get the squad to its task enough sooner to be worth it."""
        return self._gain_by_lift(squad, self.of(squad)) > 0

    @cached_property
    def _extraction(self) -> Assignment:
        return Assignment(tasks.extraction_task(self._values, self._side), 1)

    @cached_property
    def _mission_tasks(self) -> list[Task]:
        if isinstance(self._battle, FieldPosition):
            return list(field_tasks.mission_tasks(self._values, self._battle, self._side))
        return list(tasks.scenario_tasks(self._values, self._side))

    @cached_property
    def _holders(self) -> BySquad:
        return {
            squad: self._extraction for squad in self._travel.squads if self._values.holds_objective(squad)
        }

    @cached_property
    def _for_troops(self) -> BySquad:
        free = self._free_squads(self._holders, lambda unit: not (unit.carries or unit.is_aircraft))
        handovers = self._handover_tasks(Requirement.GROUND)
        return self._assign(self._holders, free, [*self._mission_tasks, *handovers])

    @cached_property
    def _for_ground_units(self) -> BySquad:
        assigned = self._for_troops
        free = self._free_squads(assigned, lambda unit: bool(unit.carries) and not unit.is_aircraft)
        return self._assign(assigned, free, [*self._mission_tasks, *self._pickup_tasks(assigned, free)])

    @cached_property
    def _for_all_units(self) -> BySquad:
        assigned = self._for_ground_units
        free = self._free_squads(assigned, lambda unit: unit.is_aircraft)
        available = list(self._pickup_tasks(assigned, free))
        if self._uses_aircraft:
            available += tasks.empty_aircraft_tasks(self._values, self._side)
            available += self._handover_tasks(Requirement.LANDING)
            landings = self._final_landings()
            available += landings.values()
            # The troops that are sent to a site count towards a majority there, as the aircraft would.
            assigned = {
                squad: replace(assignment, task=landings.get(assignment.task, assignment.task))
                for squad, assignment in assigned.items()
            }
        return self._assign(assigned, free, available)

    def _final_landings(self) -> dict[Task, Task]:
        """Map each task for a majority to its form for aircraft, which land for it at the end (F3.3)."""
        if not self._battle.rules.landed_aircraft_score or self._values.turns_left > 1:
            return {}
        return {
            task: replace(task, requirement=Requirement.LANDING)
            for task in self._mission_tasks
            if task.enemy_points is not None
        }

    def _free_squads(self, assigned: BySquad, suits: Callable[[Unit], bool]) -> list[SquadId]:
        travel = self._travel
        return [
            squad
            for squad in travel.squads
            if squad not in assigned and suits(travel.unit(squad)) and not travel.riders(squad)
        ]

    def _assign(self, assigned: BySquad, free: list[SquadId], available: Sequence[Task]) -> BySquad:
        """Return `assigned` with more added: the squad and task that gain most, then the next, and so on."""
        assigned, squads_sent, points_sent = dict(assigned), Counter[Task](), Counter[Task]()
        for squad, assignment in assigned.items():
            squads_sent[assignment.task] += 1
            points_sent[assignment.task] += self._points[squad]
        bids = {
            (squad, task): worth * self._noise_factor(f"{squad} {task.purpose}")
            for squad in free
            for task in available
            if self._suits(squad, task) and (worth := task.worth(self._travel.delay(squad, task)))
        }
        shares = {pair: self._share(*pair, squads_sent[pair[1]], points_sent[pair[1]]) for pair in bids}
        while shares:
            squad, task = best = max(shares, key=lambda pair: bids[pair] * shares[pair])
            if bids[best] * shares[best] < _WORTH_SENDING * self._values.vp:
                break
            assigned[squad] = Assignment(task, shares[best])
            squads_sent[task] += 1
            points_sent[task] += self._points[squad]
            shares = {
                pair: self._share(*pair, squads_sent[task], points_sent[task]) if pair[1] is task else share
                for pair, share in shares.items()
                if pair[0] != squad
            }
        return assigned

    def _share(self, squad: SquadId, task: Task, squads_sent: int, points_sent: int) -> float:
        """Return the share of a task's worth that a squad adds to the squads already sent on it."""
        if task.enemy_points is not None:
            lead = points_sent - task.enemy_points - _CLOSE_CALL / 2
            is_up_for_grabs = not squads_sent and task.enemy_points < 10
            chance_without = 0 if is_up_for_grabs else _majority_chance(lead)
            return _majority_chance(lead + self._points[squad]) - chance_without
        is_poor_searcher = task.is_search and not task.passenger and not self._travel.unit(squad).standard
        return task.extra_squad_share**squads_sent * (_POOR_SEARCHER if is_poor_searcher else 1)

    def _suits(self, squad: SquadId, task: Task) -> bool:
        unit = self._travel.unit(squad)
        is_able = task.requirement.is_met_by(unit) and unit.move >= task.min_move
        return is_able and (not task.passenger or self._travel.could_carry(squad, task.passenger))

    def _handover_tasks(self, requirement: Requirement) -> Iterator[Task]:
        """Yield a task to take over each objective that its holders cannot get home in time (9.2.3).

        An aircraft has room to land in reach only of a garrison, which hands out to its template (7.4.2).
        """
        battle, turns_left, home = self._battle, self._values.turns_left, self._extraction.task
        for squad in self._holders:
            grounded, reach = objectives.on_the_ground(battle, squad), objectives.pass_range(battle, squad)
            if requirement is Requirement.LANDING:
                if battle.garrison_of(squad) is None:
                    continue
                reach += battle.rules.small_template
            if turns_left > 1 and grounded and self._travel.delay(squad, home) > turns_left:
                site, gain = battle.origin(grounded[0]), self._values.gain_by_extracting(self._side)
                worth = worth_at_each_delay(
                    self._values, lambda later: max(1.6 - 0.5 * (turns_left - later), 0), max(gain, 0)
                )
                purpose = f"take the objective from {battle.squad_name(squad)}"
                pace = site.distance(home.site) / turns_left
                yield Task(purpose, site, reach - 0.2, worth, requirement, extra_squad_share=0, min_move=pace)

    def _pickup_tasks(self, assigned: BySquad, free: list[SquadId]) -> Iterator[Task]:
        """Yield tasks to fetch squads that are far from their tasks, or to wait by those that search."""
        battle, travel, turns = self._battle, self._travel, range(self._values.turns_left + 1)
        for passenger, assignment in assigned.items():
            carrier = next((squad for squad in free if travel.could_carry(squad, passenger)), None)
            if carrier is None or not battle.on_table(passenger):
                continue
            task, name, lead = assignment.task, battle.squad_name(passenger), battle.on_table(passenger)[0]
            site = battle.origin(lead)
            reach = transports.embark_reach(battle, battle.members(carrier)[0], lead)
            requirement = Requirement.LANDING if travel.unit(carrier).is_aircraft else Requirement.GROUND
            pickup = Task(
                f"pick up {name}", site, reach, (), requirement, extra_squad_share=0, passenger=passenger
            )
            if gain := self._gain_by_lift(passenger, assignment):
                yield replace(pickup, worth_by_delay=tuple(1.5 * gain * 0.6**delay for delay in turns))
            elif task.is_search and travel.delay(passenger, task) <= 1.5:
                share = max(assignment.share, 0.2) * (0.8 if task.garrison is None else 1.6)
                yield replace(
                    pickup,
                    purpose=task.purpose if task.passenger else f"stand by for what {name} may find",
                    site=site if task.garrison is None else task.site,
                    worth_by_delay=worth_at_each_delay(
                        self._values, lambda turns_left: min(turns_left / 2, 1), share
                    ),
                    is_search=True,
                )

    def _gain_by_lift(self, squad: SquadId, assignment: Assignment | None) -> float:
        if assignment is None:
            return 0.0
        on_foot, with_lift = self._travel.delays(squad, assignment.task)
        gain = assignment.worth(with_lift) - assignment.worth(on_foot)
        return gain if gain > _WORTH_A_LIFT * self._values.vp else 0.0

    @cached_property
    def _points(self) -> dict[SquadId, int]:
        return {
            squad: sum(map(self._battle.points, self._battle.members(squad))) for squad in self._travel.squads
        }


def _majority_chance(lead: float) -> float:
    """Return the chance of having more points at a site at the end, given the expected lead in points."""
    return 0.5 + 0.5 * lead / (abs(lead) + _CLOSE_CALL)
