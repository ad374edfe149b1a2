"""What it is worth to one squad to end its turn at each place: for the mission, to shoot, and to be shot."""

from functools import cache, cached_property
from math import fsum

import numpy as np
import shapely

from game.engine.odds import mean
from game.systems.eggzone.bot.evaluation.grid import NEVER
from game.systems.eggzone.bot.evaluation.position import Outlook
from game.systems.eggzone.bot.evaluation.travel import turns_for, turns_for_each
from game.systems.eggzone.bot.evaluation.values import CARGO_AT_RISK
from game.systems.eggzone.bot.mission.tasks import Needs
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting import matchup
from game.table.measure import Point
from game.table.rays import Flags, Floats

_WALLS, _UNDERGROWTH = 0.1, 0.4  # the share of the fire outside that tells in a building, and in an area
_PUTTING_OFF = 0.8  # shelter on the way only puts off the fire that the errand will draw
_PER_STEP = 0.7  # points, so that a stop leaves room to spare where it can
_RESTLESS = 0.82  # what is left of a plan for each turn that it waits


class Prospects:
    def __init__(self, outlook: Outlook, squad: str) -> None:
        self.squad, self.unit = squad, outlook.battle.squads[squad].unit
        self.posting = outlook.postings.of(squad)
        self.worth = outlook.stakes.of_models(outlook.battle.members(squad))
        self._outlook, self._battle, self._chart = outlook, outlook.battle, outlook.chart
        self.peril, self._journey = cache(self._peril), cache(self._journey_with)

    @cached_property
    def riders(self) -> list["Prospects"]:
        return [Prospects(self._outlook, squad) for squad in self._outlook.travel.riders(self.squad)]

    @property
    def party(self) -> list["Prospects"]:
        """Itself, its riders, and theirs."""
        return [self, *(own for rider in self.riders for own in rider.party)]

    def _peril(self, flying: bool) -> Floats:
        return self._outlook.firepower.peril(self.squad, flying) * self._outlook.skill.caution

    def bearing(self, flying: bool) -> Floats:
        """Its fire to come, less its danger."""
        return self.shots_later - self.peril(flying) * self._at_risk

    def mission(self, flying: bool) -> Floats:
        if self.posting is None:
            return self._chart.filled()
        errand = self.posting.errand
        to_go = np.maximum(self._gaps - errand.reach, self._last_step * errand.takes_a_further_step(flying))
        return errand.worths(turns_for_each(to_go, self._pace)) * self.posting.share

    def mission_at(self, places: list[Point], flying: bool) -> float:
        """The same for the very places of its models, where a cell's centre could miss by a hair."""
        if self.posting is None:
            return 0.0
        if self.is_there(places, flying):
            return self.posting.worth(0)
        errand, chart = self.posting.errand, self._chart
        detour = min(self._gaps[cell] - chart.gaps(errand.site)[cell] for cell in map(chart.cell, places))
        to_go = shapely.MultiPoint(places).distance(errand.site) + float(detour) - errand.reach
        least = self._last_step if errand.takes_a_further_step(flying) else 0.01
        return self.posting.worth(turns_for(max(to_go, least), self._pace))

    def is_there(self, places: list[Point], flying: bool) -> bool:
        if self.posting is None or (errand := self.posting.errand).takes_a_further_step(flying):
            return False
        return shapely.MultiPoint(places).distance(errand.site) <= errand.reach

    def serves_from(self, garrison: int) -> bool:
        if self.posting is None:
            return False
        if (errand := self.posting.errand).indoors is not None:
            return errand.indoors == garrison
        return self._battle.terrain.gap(garrison, errand.site) <= errand.reach

    def inside(self, garrison: int) -> float:
        """For infantry."""
        battle, cells = self._battle, self._chart.thresholds(garrison)
        if not len(cells):
            return NEVER
        shelter = _WALLS if garrisons.is_building(battle, garrison) else _UNDERGROWTH
        worth = float(
            self.shots_later[cells].max() - shelter * self.peril(False)[cells].mean() * self._at_risk
        )
        worth -= self.worth * 0.8 * (garrisons.dp_left(battle, garrison) <= 5)
        if self.posting:
            gap = max(float(self._gaps[cells].min()) + self.unit.move / 2 - self.posting.errand.reach, 0.1)
            on_the_way = _PUTTING_OFF * self.posting.worth(turns_for(gap, self.unit.move))
            worth += self.posting.worth(0) if self.serves_from(garrison) else on_the_way
        return worth + self._brawl(garrison)

    @cached_property
    def set_down(self) -> Floats:
        """The best that it could do on getting out of a transport that stands at each place."""
        if self._outlook.stakes.holds_an_objective(self.squad):
            return self._chart.filled(NEVER)
        flying = self.unit.is_aircraft
        worths = self.mission(flying) + self.bearing(flying) + self.cargo(True, flying)
        if self.unit.is_infantry:
            for garrison in garrisons.every(self._battle):
                cells = self._chart.thresholds(garrison)
                worths[cells] = np.maximum(worths[cells], self.inside(garrison))
        passable = self._chart.standable(self.unit.type)
        return self._chart.best_nearby(worths, 1 + self.unit.move / 2, passable, _PER_STEP)

    def cargo(self, unloading: bool, flying: bool) -> Floats:
        """What each place is worth to those aboard, of whom a stop lets out any that gain by it."""
        worths = self._chart.filled()
        for rider in self.riders:
            aboard = self.carrying(rider, flying)
            may_leave = unloading and (not flying or rider.unit.traits.drops_from is not None)
            worths += np.maximum(aboard, rider.set_down) if may_leave else aboard
        return worths

    def carrying(self, rider: "Prospects", flying: bool) -> Floats:
        """What it is worth to a rider to be still aboard at each place."""
        share = 0 if self.unit.traits.is_gate else CARGO_AT_RISK
        return self._journey(rider) - self.peril(flying) * (share * rider._at_risk)

    def gain_by_unloading(self, rider: "Prospects", cell: int) -> float:
        return float(rider.set_down[cell] - self.carrying(rider, False)[cell])

    @cached_property
    def stops(self) -> Flags:
        """The cells where it could load or unload."""
        if self.unit.type is UnitType.AIRCRAFT:
            return self._chart.landable(self._battle.position, self.unit, self._outlook.side, self.squad)
        return self._chart.standable(self.unit.type)

    def _journey_with(self, rider: "Prospects") -> Floats:
        """The worth of being on the way to the best cell at which to set a rider down in a later turn."""
        chart = self._chart
        here = self._outlook.travel.place(self.squad, (chart.grid.width / 2, chart.grid.height / 2))
        worths = np.where(self.stops, rider.set_down - self.peril(self.unit.is_aircraft) * self.worth, NEVER)
        best = int((worths * self._left_after(np.maximum(chart.span(here) - self.unit.move, 0))).argmax())
        way = chart.walk(shapely.Point(chart.centre(best)), self.unit.type)
        return np.asarray(max(worths[best], 0) * self._left_after(way))

    def _left_after(self, gaps: Floats) -> Floats:
        """The share of a plan's worth that is left, when its stop is so far off as this turn ends."""
        move, turns = max(self.unit.move, 1), self._outlook.stakes.turns_left + 1
        waits = 0.8 + np.where(gaps > move / 2, 0.2 + gaps / move, gaps * (0.4 / move))
        return np.asarray(np.maximum(1 - waits / turns, 0) * _RESTLESS**waits * (turns > 1))

    @cached_property
    def _at_risk(self) -> float:
        """With it goes its errand."""
        return self.worth + (0.3 * self.posting.worth(0.5) if self.posting else 0)

    @cached_property
    def shots_later(self) -> Floats:
        return self._outlook.firepower.shots_later(self.squad)

    @cached_property
    def _gaps(self) -> Floats:
        assert self.posting is not None
        return self._chart.walk(self.posting.errand.site, self.unit.type)

    @property
    def _last_step(self) -> float:
        """To enter or to land takes a turn, however near it is."""
        return self._pace / 2

    @property
    def _pace(self) -> float:
        """Landing halves a move."""
        return self.unit.move * (0.7 if self.posting and self.posting.errand.needs is Needs.LANDING else 1)

    def _brawl(self, garrison: int) -> float:
        """7.9: what two rounds of CQB in a garrison would win, less what they would cost."""
        enemies = garrisons.squads_in(self._battle, garrison, 1 - self._outlook.side)
        return fsum(self._toll(self.squad, enemy) - self._toll(enemy, self.squad) for enemy in enemies)

    def _toll(self, striker: str, struck: str) -> float:
        battle = self._battle
        attacks = (
            matchup.onslaught(style, battle.strength(striker), battle.squads[struck].unit)
            for style in battle.squads[striker].unit.cqb
        )
        share = 2 * max(mean(odds(attack)) for attack in attacks) / battle.strength(struck)
        return min(share, 1) * self._outlook.stakes.of_models(battle.members(struck))
