"""Deployment and deep strikes."""

from game.bot.advice import Advice
from game.engine.answers import Moves, Pick
from game.engine.placement import PLACE
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.zone_mortalis.bot.assignments import Postings, is_character
from game.systems.zone_mortalis.bot.evaluation import Outlook
from game.systems.zone_mortalis.bot.prospects import Prospect
from game.systems.zone_mortalis.rules.decisions.placement import DeepStrike, Deployment, Placement
from game.systems.zone_mortalis.rules.steps.deployment import RESERVE
from game.table.measure import Point


def next_to_deploy(outlook: Outlook, units: list[UnitId]) -> Advice:
    unit = min(units, key=lambda own: is_character(outlook.battle, own))
    return Advice(Pick(unit), "Squads take the places at the airlocks, and characters go behind them.")


def deploy(outlook: Outlook, placement: Deployment) -> Advice:
    if outlook.skill.deep_strikes and any(option.id == RESERVE for option in placement.options):
        return Advice(Pick(RESERVE), "From reserve it can deep strike where it is needed, past any airlock.")
    postings = Postings(outlook)
    errand, way = postings.errand(placement.unit), postings.way(placement.unit)
    if errand and way and (moves := _at(placement, way.path[0])):
        return Advice(moves, f"Set up as far along its way to {errand.name} as there is room.")
    return Advice(placement.default(), "There is room for all of it here.")


def deep_strike(outlook: Outlook, placement: DeepStrike) -> Advice:
    battle, unit, postings = outlook.battle, placement.unit, Postings(outlook)
    gains = {site: postings.gain_from(unit, site) for site in range(len(postings.sites))}
    landings = []
    for site in sorted(gains, key=lambda own: -gains[own])[: outlook.skill.tries]:
        errand = postings.to_site(site)
        if moves := _at(placement, errand.goal):
            prospect = Prospect(outlook, battle.after(moves.routes).with_moved(unit), unit)
            advice = Advice(moves, f"Land as near as it may to {errand.name}, where it adds most.")
            landings.append((prospect.worth(errand) + 0.5 * gains[site] * outlook.objective, advice))
    if landings:
        return max(landings, key=lambda pair: pair[0])[1]
    answer = placement.default()
    return Advice(
        answer, "Land where there is room." if isinstance(answer, Moves) else "There is no room to land."
    )


def _at(placement: Placement, goal: Point) -> Moves | None:
    moves = Moves(placement.steer(placement.pieces[0], goal), PLACE)
    return moves if placement.check(moves) else None
