"""Choosing edges, and setting the units up (X2.1)."""

from game.engine.answers import Moves, Pick
from game.engine.decisions import Option, Prompt
from game.engine.events import Event
from game.engine.marks import Row
from game.engine.rolls import roll_off
from game.engine.verdict import ALLOWED
from game.systems.deathzap.rules.battle import Battle, Play
from game.systems.deathzap.rules.move_preview import cover_and_centre_rows, place_consequences
from game.systems.deathzap.rules.prompts import PromptKind
from game.systems.deathzap.rules.roster import roster_of
from game.systems.deathzap.rules.setup import Setup
from game.systems.deathzap.rules.state import Phase, State
from game.systems.skirmish.rules.decisions.placement import HINT, EdgeDeployment
from game.systems.skirmish.rules.state.edges import Edge, Strip
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.skirmish.rules.state.state import ModelState
from game.systems.skirmish.rules.steps import activation, casualties
from game.systems.skirmish.rules.steps.deployment import pick_edge, place_unit
from game.table.measure import Point, distance, point_between

_PREFERRED_GAP = 6.0  # the inches that a proposed place leaves round other units, if it can


class Deployment(EdgeDeployment[Battle]):
    """A deployment is the decision in which a player sets one unit up in their zone."""

    def _consequences(self, after: Battle) -> list[Row]:
        return (
            place_consequences(after, self.unit)[1]
            if after.enemy_models(self.side)
            else list(cover_and_centre_rows(after, self.unit))
        )

    def _preferred_places(self) -> list[Point]:
        """Return points along the front of the zone, preferring those near the centre and away from units."""
        battle, strip = self.battle, self.strip
        front = strip._replace(edge=strip.edge.opposite).line
        inward = strip.depth / strip.distance_from_edge(front[0])
        ends = [point_between(near, far, inward) for near, far in zip(strip.line, front, strict=True)]

        def cost(spot: Point) -> float:
            crowding = max((_PREFERRED_GAP - distance(spot, at) for at in battle.places.values()), default=0)
            return distance(spot, battle.centre) + 3 * max(crowding, 0)

        return sorted((point_between(ends[0], ends[1], i / 16) for i in range(1, 16)), key=cost)


def begin(setup: Setup) -> Battle:
    """Return the position at the start of a game, with no model on the table."""
    _, soldiers = roster_of(setup.forces)
    return Battle(setup, State({model: ModelState(soldier.wounds) for model, soldier in soldiers.items()}))


async def choose_edges(play: Play) -> None:
    """Roll off, and ask the winner to pick an edge."""
    winner = roll_off(play, (0, 0), "the choice of edge", "X2.1")
    prompt = Prompt(
        PromptKind.EDGE,
        winner,
        "pick your edge",
        "You set up first, and the enemy takes the far edge.",
        picks_edge=True,
        third_person_title="pick its edge",
    )
    strips = [Strip(play.now.setup.table, edge, play.now.mission.depth) for edge in Edge]
    edge = await pick_edge(play, prompt, strips)
    play.now = play.now.replace(edge=edge.opposite if winner else edge, first=winner).in_phase(Phase.DEPLOY)


async def deploy(play: Play) -> None:
    """Ask the side to pick a unit or to set one up.

    When it has none left, go on to the other side or to play.
    """
    battle, side = play.now, play.now.state.side
    waiting = [unit for unit in battle.living_units(side) if not battle.places_of(unit)]
    options = activation.unit_options(battle, waiting, lambda *_: ALLOWED)
    prompt = Prompt(PromptKind.UNIT_TO_DEPLOY, side, "pick a unit to set up", "Pick it in the roster.")
    if not await activation.act_or_pick(play, options, _set_up, prompt):
        play.now = play.now.with_second_side() or play.now.in_phase(Phase.ORDER)


async def _set_up(play: Play, unit: UnitId, back_options: list[Option]) -> None:
    battle, side, name = play.now, play.now.units[unit].side, play.now.name(unit)
    prompt = Prompt(PromptKind.DEPLOY, side, f"set up {name}", HINT, referee_may_edit=True, subject=unit)
    placement = Deployment(battle, unit, battle.deployment_zone(side), prompt, back_options)
    match await placement if placement.has_room() else None:
        case Moves(routes):
            place_unit(play, unit, routes, "is set up", "X2.1")
        case Pick():
            pass  # back, for another unit
        case None:
            play.log(Event(f"There is no room for {name}", "X2.1", side))
            casualties.destroy_unit(play, unit)
    activation.cancel_activation(play)
