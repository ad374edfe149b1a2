"""Before turn 1: edges, barricades, the field set-up's choices, and deployment."""

from collections import Counter
from math import fsum

import numpy as np

from game.bot.advice import Advice
from game.engine.answers import Moves, Pick
from game.engine.decisions import Choose
from game.engine.placement import PLACE
from game.systems.eggzone.bot.evaluation.grid import NEVER
from game.systems.eggzone.bot.evaluation.position import Outlook
from game.systems.eggzone.bot.evaluation.prospects import Prospects
from game.systems.eggzone.field_setup import areas
from game.systems.eggzone.field_setup.field import FINISH, Field
from game.systems.eggzone.field_setup.markers import MarkerOrder
from game.systems.eggzone.field_setup.missions import adjusted
from game.systems.eggzone.field_setup.state import Goal
from game.systems.eggzone.field_setup.terrain import TerrainOrder
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.decisions.barricades import BarricadeOrder
from game.systems.eggzone.rules.decisions.placement import Placement
from game.systems.eggzone.rules.proposals.goals import mission_sites
from game.systems.eggzone.rules.queries.focal_points import CLAIM
from game.systems.eggzone.rules.state.position import garrison_at
from game.table.measure import bearing, distance, step

# The hardest first: it needs ground at both ends of the table.
_LIKING = Goal.CAPTURE, Goal.ASSASSINATE, Goal.KILL_POINTS, Goal.ARTIFACT, Goal.ZONE_CONTROL, Goal.OBJECTIVES


def edge(outlook: Outlook) -> Advice:
    battle = outlook.battle
    lean = fsum(y - battle.setup.table.height / 2 for _, y in mission_sites(battle, outlook.side))
    if abs(lean) < 1:
        return Advice(Pick("south"), "The mission is as near to one edge as to the other.")
    return Advice(Pick("south" if lean > 0 else "north"), "The mission's sites are nearer to this edge.")


def barricade(outlook: Outlook, order: BarricadeOrder) -> Advice:
    """Beside a focal point in the open, so that infantry can hold it from cover."""
    battle, side = outlook.battle, outlook.side
    points = [at for at in battle.focal_points if garrison_at(battle.terrain, at) is None]
    kinds = Counter(battle.unit(model).type for model in battle.of_side(side))
    if kinds[UnitType.INFANTRY] and kinds[UnitType.SKIMMER] < 5:  # 2.2.3: it would bar their way
        for at in sorted(points, key=lambda at: distance(at, battle.nearest_entry(side, at))):
            home = bearing(at, battle.nearest_entry(side, at))
            for aside in (0, 40, -40):
                if order.check(
                    moves := order.answer_at(step(at, home + aside, CLAIM + 0.8), home + aside + 90)
                ):
                    return Advice(moves, "From here infantry can hold a focal point in cover.")
    return Advice(order.default(), "One would only get in the way of your own landings and vehicles.")


def terrain(outlook: Outlook, order: TerrainOrder) -> Advice:
    """It lays its own pieces, rather than have the game finish for both players."""
    answers = order.candidates(outlook.chance(f"terrain {len(outlook.battle.state.laid)}"))
    placed = next((answer for answer in answers if isinstance(answer, Moves)), None)
    return Advice(placed or order.default(), "Edges are chosen later, so any fair place will do.")


def marker(outlook: Outlook, order: MarkerOrder) -> Advice:
    assert isinstance(outlook.battle, Field)
    moves = order.by_chance(outlook.chance(f"marker {len(outlook.battle.state.markers)}"))
    return Advice(moves, "Edges and missions come later, so any place that can be reached will do.")


def command_check(outlook: Outlook) -> Advice:
    assert isinstance(outlook.battle, Field)
    goal = outlook.battle.state.goals[outlook.side]
    if _LIKING.index(adjusted(goal)) > _LIKING.index(goal):
        return Advice(Pick("check"), f"{adjusted(goal).capitalize()} is the easier mission.")
    return Advice(Pick("keep"), f"{goal.capitalize()} is the easier mission.")


def victim(outlook: Outlook, decision: Choose) -> Advice:
    battle = outlook.battle
    models = [option.id for option in decision.options if option != FINISH]
    frailest = min(models, key=lambda model: battle.unit(model).armour + battle.unit(model).dp)
    return Advice(Pick(frailest), "It is the easiest to kill.")


def zone(outlook: Outlook, decision: Choose) -> Advice:
    """F5.2, F5.5: the choice is secret, so it must not be the same in every game."""
    rng = outlook.chance("zones")
    forward = rng.choice((0, 0, 5, 5, 4, 6))
    flanks = sorted((1, 3), key=lambda number: (number != forward - 3, rng.random()))
    open_to_it = {option.id for option in decision.options if option.verdict}
    number = next(own for own in (2, forward, *flanks, *areas.FORWARD) if str(own) in open_to_it)
    if number in areas.FORWARD:
        return Advice(
            Pick(str(number)), "A forward zone starts you nearer the middle, at a risk to the initiative."
        )
    return Advice(
        Pick(str(number)), "It gives you an edge to come on by, and a low total for the initiative."
    )


def deploy(outlook: Outlook, order: Placement, squad: str) -> Advice:
    own, chart, flying = (
        Prospects(outlook, squad),
        outlook.chart,
        outlook.battle.squads[squad].unit.is_aircraft,
    )
    worths = own.mission(flying) + own.bearing(flying) + own.cargo(False, flying) + outlook.blur(squad)
    worths = np.where(chart.grid.inside(order.region).ravel(), worths, NEVER)
    for _ in range(outlook.skill.tries):
        goal = chart.centre(int(worths.argmax()))
        if order.check(moves := Moves(order.steer(order.pieces[0], goal), PLACE)):
            lead = next(filter(None, (each.posting for each in (own, *own.riders))), None)
            return Advice(moves, f"From here it is well placed to {lead.errand.deed if lead else 'fight'}.")
        worths[chart.span(goal) < 3] = NEVER
    return Advice(order.default(), "There is room for it here.")
