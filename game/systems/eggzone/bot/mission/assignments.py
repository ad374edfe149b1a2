"""Which squad goes on which errand, and which transport fetches whom."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from game.systems.eggzone.bot.evaluation.travel import Travel
from game.systems.eggzone.bot.evaluation.values import Stakes
from game.systems.eggzone.bot.mission import field_tasks, tasks
from game.systems.eggzone.bot.mission.tasks import Errand, Needs, by_delay
from game.systems.eggzone.field_setup.field import Field
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.queries import objectives, transports

_CLOSE_CALL = 110  # points either way, within which a majority is in doubt
_WORTH_SENDING = 0.1  # VP
_WORTH_A_LIFT = 0.12  # VP
_CLUMSY = 0.4  # the worth in a search of a squad that is not standard infantry (9.2.1)


@dataclass(frozen=True)
class Posting:
    errand: Errand
    share: float  # of the errand's worth, which is what this squad adds

    def worth(self, delay: float) -> float:
        return self.errand.worth(delay) * self.share


Posted = dict[str, Posting]


class Postings:
    def __init__(
        self, stakes: Stakes, travel: Travel, side: int, whim: Callable[[str], float], uses_aircraft: bool
    ) -> None:
        self._battle, self._stakes, self._travel, self._side = stakes.battle, stakes, travel, side
        self._whim, self._uses_aircraft = whim, uses_aircraft

    def of(self, squad: str) -> Posting | None:
        """Transports are posted last, and only when asked about, since they serve the rest."""
        unit = self._travel.unit(squad)
        if self._stakes.holds_an_objective(squad):
            return self._homeward
        if self._travel.riders(squad) or (unit.is_aircraft and not (unit.carries or self._uses_aircraft)):
            return None
        posted = self._everyone if unit.is_aircraft else self._on_the_ground if unit.carries else self._troops
        return posted.get(squad)

    def wants_a_lift(self, squad: str) -> bool:
        return self._gain_by_a_lift(squad, self.of(squad)) > 0

    @cached_property
    def _homeward(self) -> Posting:
        return Posting(tasks.homeward(self._stakes, self._side), 1)

    @cached_property
    def _errands(self) -> list[Errand]:
        if isinstance(self._battle, Field):
            return list(field_tasks.of_the_missions(self._stakes, self._battle, self._side))
        return list(tasks.of_the_scenario(self._stakes, self._side))

    @cached_property
    def _troops(self) -> Posted:
        laden = {own: self._homeward for own in self._travel.squads if self._stakes.holds_an_objective(own)}
        free = self._free(laden, lambda unit: not (unit.carries or unit.is_aircraft))
        return self._auction(laden, free, [*self._errands, *self._couriers(laden)])

    @cached_property
    def _on_the_ground(self) -> Posted:
        posted = self._troops
        free = self._free(posted, lambda unit: bool(unit.carries) and not unit.is_aircraft)
        return self._auction(posted, free, [*self._errands, *self._fares(posted, free)])

    @cached_property
    def _everyone(self) -> Posted:
        posted = self._on_the_ground
        free = self._free(posted, lambda unit: unit.is_aircraft)
        extras = tasks.for_empty_aircraft(self._stakes, self._side) if self._uses_aircraft else ()
        return self._auction(posted, free, [*self._fares(posted, free), *extras])

    def _free(self, posted: Posted, suits: Callable[[Unit], bool]) -> list[str]:
        travel = self._travel
        return [
            own
            for own in travel.squads
            if own not in posted and suits(travel.unit(own)) and not travel.riders(own)
        ]

    def _auction(self, posted: Posted, free: list[str], on_offer: Sequence[Errand]) -> Posted:
        """The squad and errand that add most go together, and then the next, as long as any adds enough."""
        posted, crowd, weight = dict(posted), Counter[Errand](), Counter[Errand]()
        for squad, posting in posted.items():
            crowd[posting.errand] += 1
            weight[posting.errand] += self._points[squad]
        bids = {
            (squad, errand): worth * self._whim(f"{squad} {errand.deed}")
            for squad in free
            for errand in on_offer
            if self._suits(squad, errand) and (worth := errand.worth(self._travel.delay(squad, errand)))
        }
        shares = {pair: self._share(*pair, crowd[pair[1]], weight[pair[1]]) for pair in bids}
        while shares:
            squad, errand = best = max(shares, key=lambda pair: bids[pair] * shares[pair])
            if bids[best] * shares[best] < _WORTH_SENDING * self._stakes.vp:
                break
            posted[squad] = Posting(errand, shares[best])
            crowd[errand] += 1
            weight[errand] += self._points[squad]
            shares = {
                pair: self._share(*pair, crowd[errand], weight[errand]) if pair[1] is errand else share
                for pair, share in shares.items()
                if pair[0] != squad
            }
        return posted

    def _share(self, squad: str, errand: Errand, crowd: int, weight: int) -> float:
        """What a squad adds to so many others, of so many points."""
        if errand.outweigh is not None:
            lead = weight - errand.outweigh - _CLOSE_CALL / 2
            is_up_for_grabs = not crowd and errand.outweigh < 10
            return _majority(lead + self._points[squad]) - (0 if is_up_for_grabs else _majority(lead))
        is_clumsy = errand.is_a_search and not errand.client and not self._travel.unit(squad).standard
        return errand.crowding**crowd * (_CLUMSY if is_clumsy else 1)

    def _suits(self, squad: str, errand: Errand) -> bool:
        unit = self._travel.unit(squad)
        is_able = errand.needs.are_met_by(unit) and unit.move >= errand.least_move
        return is_able and (not errand.client or self._travel.could_carry(squad, errand.client))

    def _couriers(self, laden: Posted) -> Iterator[Errand]:
        """9.2.3: an objective that its finders cannot get home in time may be passed to someone quicker."""
        battle, left, home = self._battle, self._stakes.turns_left, self._homeward.errand
        for squad in laden:
            if left > 1 and battle.on_table(squad) and self._travel.delay(squad, home) > left:
                site = battle.origin(battle.on_table(squad)[0])
                worth = by_delay(self._stakes, lambda later: max(1.6 - 0.5 * (left - later), 0))
                deed, pace = (
                    f"take the objective from {battle.squad_name(squad)}",
                    site.distance(home.site) / left,
                )
                yield Errand(deed, site, objectives.PASS - 0.2, worth, crowding=0, least_move=pace)

    def _fares(self, posted: Posted, free: list[str]) -> Iterator[Errand]:
        """To fetch a squad that is far from its errand, or to wait by one that may find an objective."""
        battle, travel, turns = self._battle, self._travel, range(self._stakes.turns_left + 1)
        for client, posting in posted.items():
            carrier = next((own for own in free if travel.could_carry(own, client)), None)
            if carrier is None or not battle.on_table(client):
                continue
            errand, name, lead = posting.errand, battle.squad_name(client), battle.on_table(client)[0]
            site, reach = (
                battle.origin(lead),
                transports.embark_reach(battle, battle.members(carrier)[0], lead),
            )
            needs = Needs.LANDING if travel.unit(carrier).is_aircraft else Needs.GROUND
            fare = Errand(f"pick up {name}", site, reach, (), needs, crowding=0, client=client)
            if gain := self._gain_by_a_lift(client, posting):
                yield replace(fare, by_delay=tuple(1.5 * gain * 0.6**delay for delay in turns))
            elif errand.is_a_search and travel.delay(client, errand) <= 1.5:
                share = max(posting.share, 0.2) * (0.8 if errand.indoors is None else 1.6)
                yield replace(
                    fare,
                    deed=errand.deed if errand.client else f"stand by for what {name} may find",
                    site=site if errand.indoors is None else errand.site,
                    by_delay=by_delay(self._stakes, lambda left: min(left / 2, 1), share),
                    is_a_search=True,
                )

    def _gain_by_a_lift(self, squad: str, posting: Posting | None) -> float:
        if posting is None:
            return 0.0
        on_foot, with_a_lift = self._travel.delays(squad, posting.errand)
        gain = posting.worth(with_a_lift) - posting.worth(on_foot)
        return gain if gain > _WORTH_A_LIFT * self._stakes.vp else 0.0

    @cached_property
    def _points(self) -> dict[str, int]:
        return {own: sum(map(self._battle.points, self._battle.members(own))) for own in self._travel.squads}


def _majority(lead: float) -> float:
    """The chance of having more there at the end."""
    return 0.5 + 0.5 * lead / (abs(lead) + _CLOSE_CALL)
