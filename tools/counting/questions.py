"""Answering the decisions that are not part of an order: setting up, priority, reactions and bailing out."""

from typing import Any

import shapely

from counting.choices import TOLERANCE, difference
from counting.gestures import Table
from counting.hands import Hands
from counting.ideas import place_of
from game.engine.answers import Answer, Moves, Shot, Shots
from game.engine.decisions import Assign, Decision
from game.match.answer_preview import offer_for
from game.systems.eggzone.rules.decisions.reaction_fire import ReactionFireDecision
from game.systems.eggzone.rules.queries.movement.endings import Enter, ending_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId
from game.table.measure import Point, distance, middle_of
from game.ui.battle.tools.assign import AssignTool
from game.ui.battle.tools.base import button_for
from game.ui.battle.tools.move import MoveTool

_SHIFTS_ALONG = 0, 0.2, -0.2, 0.5, -0.5, 1, -1  # inches


def answer_question(hands: Hands, decision: Decision[Any], wanted: Answer) -> None:
    """Draft an answer, and press its button."""
    session = hands.window.session
    hands.purpose = "Other questions"
    hands.trace(f"Asked: {decision.prompt.key}")
    if isinstance(wanted, Moves) and isinstance(session.tool, MoveTool):
        _draft_move(hands, session.tool, decision, wanted)
    elif isinstance(wanted, Shots) and isinstance(session.tool, AssignTool):
        _draft_shots(hands, session.tool, decision, wanted)
    if isinstance(wanted, Moves | Shots) and _difference(hands, decision, wanted):
        hands.miss(f"{decision.prompt.key} could not be drafted")
        hands.enter()
        return
    button = button_for(wanted)
    hands.click(button if hands.window.has(button) else button.replace("option/", "choice/"))


def _battle_in(hands: Hands) -> Battle:
    battle = hands.window.session.view.now
    assert isinstance(battle, Battle)
    return battle


def _difference(hands: Hands, decision: Decision[Any], wanted: Answer) -> int:
    session = hands.window.session
    offer = offer_for(wanted, session.tool.offers)
    return difference(decision, offer.answer, wanted) if offer and offer.verdict else 1


def _draft_move(hands: Hands, tool: MoveTool, decision: Decision[Any], wanted: Moves) -> None:
    ends = {route.piece: route.path[-1] for route in wanted.routes}
    if _difference(hands, decision, wanted):
        if isinstance(ending := ending_of(wanted.finish), Enter):
            hands.click(_battle_in(hands).terrain.middle(ending.garrison))
        elif ends:
            hands.click(ends.get(tool.lead) or middle_of(list(ends.values())))
    for route in tool.draft:
        is_astray = route.piece in ends and distance(route.path[-1], ends[route.piece]) > TOLERANCE / 2
        if is_astray and _difference(hands, decision, wanted):
            hands.drag(route.path[-1], ends[route.piece])


def _draft_shots(hands: Hands, tool: AssignTool, decision: Decision[Any], wanted: Shots) -> None:
    assert isinstance(decision, Assign)
    if not _difference(hands, decision, wanted):
        return
    for shot in wanted.shots:
        place = _place_of(hands, decision, shot)
        all_at_it = decision.aim(tool.draft, Table(hands.window).cursor(place).piece or place)
        if isinstance(all_at_it, Shots) and not difference(decision, all_at_it, wanted):
            hands.click(place)
            break
    if not _difference(hands, decision, wanted):
        return
    aimed = {(shot.piece, shot.weapon): shot.target for shot in tool.draft.shots}
    targets = {(shot.piece, shot.weapon): shot for shot in wanted.shots}
    for piece, weapon in sorted(aimed.keys() - targets.keys()):
        hands.click(f"weapon/{piece}/{weapon}/hold")
    for (piece, weapon), shot in targets.items():
        if aimed.get((piece, weapon)) != shot.target:
            hands.drag(f"weapon/{piece}/{weapon}", _place_of(hands, decision, shot))


def _place_of(hands: Hands, decision: Assign, shot: Shot) -> Point:
    """Return where to click for a target. One that is leaving a building is fired at on its path."""
    table, target = Table(hands.window), shot.target
    place = place_of(target, _battle_in(hands), table)
    path = decision.paths.get(ModelId(target)) if isinstance(decision, ReactionFireDecision) else None
    if path is None or table.cursor(place).piece == target:
        return place
    line = shapely.LineString([*path, path[-1]])
    for shift in _SHIFTS_ALONG:  # the computer's very point may be at the limit of the weapon's range
        point = line.interpolate(max(shot.along + shift, 0))
        cursor = table.cursor((point.x, point.y))
        aimed = decision.aim(Shots(()), cursor.at, (shot.piece, shot.weapon))
        if (
            not cursor.piece
            and isinstance(aimed, Shots)
            and {each.target for each in aimed.shots} == {target}
        ):
            return cursor.at
    return place
