"""The inputs that a practised player would think of, to pick a squad or to mend one part of its order."""

from collections.abc import Iterator
from functools import partial

import pygame

from counting.choices import difference
from counting.gestures import Input, InRoster, OnButton, OnTable, Table, WeaponDrag
from game.engine.answers import Answer, Moves, Pick, Shot, Shots
from game.engine.decisions import Assign, Move, Offer, Option, WeaponId
from game.match.answer_preview import offer_id_of
from game.match.orders.draft import Draft
from game.match.orders.order import Order
from game.match.orders.planner import Shortcut
from game.match.orders.wishes import AfterTheDice, Part
from game.systems.eggzone.rules.decisions.attack_run import AttackRunDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.queries.movement.endings import Embark, Enter, PlainMove, as_moves, ending_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId, as_target_id, model_or_garrison
from game.table.measure import Point, distance, middle_of, step
from game.table.terrain import nearest_point
from game.ui.battle.tools.base import button_for
from game.ui.battle.tools.order import OrderTool

Idea = tuple[Input, ...]

_NUDGE = 0.5  # inches
_SHORTEST_DRAG = 0.3  # inches
_INSIDE_A_WALL = 0.2  # inches
_PLAIN_MOVE = as_moves((), PlainMove())
_STAY = Pick("stay")
_HOLD = button_for(_STAY)


def ideas_to_begin(wanted: Order, table: Table, is_on_offer: bool) -> Iterator[Idea]:
    """Yield ways to pick a squad, or to pick it and say the main thing about its order at once."""
    piece, moves = wanted.piece, [part for part in wanted.moves if isinstance(part.answer, Moves)]
    at = table.spot_of(piece)
    if is_on_offer:
        yield ()
    elif at:  # putting it back where it stands keeps its order, so that another may follow before Enter
        yield (OnTable(at, at),)
    for part in moves[:1]:
        yield from ((drag,) for drag in _drags(part, part.answer, table))
    for part in reversed(moves):  # the last to get out are the troops of a drop
        assert isinstance(part.decision, Move)
        if part not in wanted.onward_moves:
            yield from ((InRoster(part.decision.lead(), goal),) for goal in _goals(part, part.answer)[:2])
    yield (InRoster(piece),)


def ideas_to_mend(draft: Draft, part: Part, wanted: Answer, table: Table) -> Iterator[Idea]:
    """Yield ways to bring one part of the current order nearer to an answer, the shortest first."""
    assert draft.current is not None
    focus: Idea = () if draft.focus is part else (_focus_on(part),)
    button = OnButton(button_for(wanted), partial(_press_button, part.id, wanted))
    yield (button,)
    if (
        isinstance(wanted, Moves)
        and _STAY in part.decision.passes()
        and not difference(part.decision, _STAY, wanted)
    ):
        yield (OnButton(_HOLD, partial(_press_button, part.id, _STAY)),)
    for shortcut in draft.planner.shortcuts_of(draft.current, draft.focus or part):
        if part.id in shortcut.wishes and shortcut.wishes[part.id] != AfterTheDice():
            yield (OnButton(f"order/{shortcut.label.lower()}", partial(_take_shortcut, shortcut)),)
    if isinstance(part.decision, Assign):
        yield from _ideas_to_aim(part, wanted, focus, table)
    elif isinstance(wanted, Moves):
        goals, drags = _goals(part, wanted), [*_drags(part, wanted, table), *_ghost_drags(part, wanted)]
        held_key = pygame.K_LCTRL if part in draft.current.onward_moves and focus else None
        yield from ((OnTable(goal, held_key=held_key),) for goal in goals)
        yield from ((drag,) for drag in drags)
        yield from ((InRoster(route.piece, goals[0]),) for route in wanted.routes[:1])
        yield from ((*focus, OnTable(goal)) for goal in goals if focus)
        yield from ((*focus, drag) for drag in _ghost_drags(part, wanted) if focus)
        # The ending that is wanted may have a button only once the place is right.
        yield from ((drag, button) for drag in drags)
        yield tuple(_ghost_drags(part, wanted))
        for nudged in _nudged(part, wanted):  # the computer's very spot may lie between two pixels
            yield (nudged,)
            yield nudged, button
    if focus:
        yield *focus, button
    if isinstance(wanted, Moves) or button_for(wanted) == _HOLD:  # its button is behind "Stay aboard"
        yield *focus, OnButton(button_for(_PLAIN_MOVE), partial(_press_button, part.id, _PLAIN_MOVE)), button


def place_of(target: str, battle: Battle, table: Table) -> Point:
    """Return where to click for a model or a garrison."""
    found = model_or_garrison(as_target_id(target))
    if isinstance(found, int):
        inside = battle.terrain.middle(found)
        spots = [inside, *(step(inside, angle, 1.5) for angle in range(0, 360, 60))]
        return next((spot for spot in spots if table.cursor(spot).piece is None), inside)
    return table.spot_of(found) or battle.at(found)


def _goals(part: Part, wanted: Answer) -> list[Point]:
    """Return the places where a click might draft a move."""
    assert isinstance(wanted, Moves) and isinstance(part.decision, Move)
    battle: Battle = part.before.now
    match ending_of(wanted.finish):
        case Enter(garrison):
            return [battle.terrain.middle(garrison)]
        case Embark(carrier):
            return [battle.at(carrier)]
    if isinstance(part.decision, AttackRunDecision):
        return [wanted.routes[0].path[1]]
    ends = _places_to_point_at(part, wanted)
    middle = middle_of(list(ends.values()))
    return list(dict.fromkeys([ends.get(part.decision.lead(), middle), middle, *ends.values()]))[:3]


def _places_to_point_at(part: Part, wanted: Moves) -> dict[str, Point]:
    """Return where each model is to end. At a wall that is just inside, since a pixel outside means Leave."""
    ends, prompt = {route.piece: route.path[-1] for route in wanted.routes}, part.decision.prompt
    if prompt.kind is not PromptKind.MAN_WALLS:
        return ends
    battle: Battle = part.before.now
    building = battle.garrison_of(SquadId(prompt.subject))
    assert building is not None
    inside = battle.terrain.shapes[building].buffer(-_INSIDE_A_WALL)
    return {piece: nearest_point(inside, end) for piece, end in ends.items()}


def _drags(part: Part, wanted: Answer, table: Table) -> Iterator[OnTable]:
    """Yield drags of the squad's models from where they stand."""
    assert isinstance(wanted, Moves) and isinstance(part.decision, Move)
    ends = _places_to_point_at(part, wanted)
    is_plain = not isinstance(ending_of(wanted.finish), Enter | Embark)
    lead = part.decision.lead()
    for piece in sorted(part.decision.pieces, key=lambda piece: piece != lead)[:3]:
        if at := table.spot_of(piece):
            is_own_end = is_plain and piece in ends and not isinstance(part.decision, AttackRunDecision)
            end = ends[piece] if is_own_end else _goals(part, wanted)[0]
            if distance(at, end) > _SHORTEST_DRAG:
                yield OnTable(at, end)


def _ghost_drags(part: Part, wanted: Moves) -> Iterator[OnTable]:
    """Yield drags of each ghost to the place that is wanted for it."""
    ends = {route.piece: route.path[-1] for route in wanted.routes}
    for route in part.routes:
        if route.piece in ends and distance(route.path[-1], ends[route.piece]) > _SHORTEST_DRAG:
            yield OnTable(route.path[-1], ends[route.piece])


def _nudged(part: Part, wanted: Moves) -> Iterator[OnTable]:
    """Yield drags of a lone model's ghost to just beside the place that is wanted for it."""
    if len(part.routes) == len(wanted.routes) == 1:
        for angle in range(0, 360, 60):
            yield OnTable(part.routes[0].path[-1], step(wanted.routes[0].path[-1], angle, _NUDGE))


def _ideas_to_aim(part: Part, wanted: Answer, focus: Idea, table: Table) -> Iterator[Idea]:
    if not isinstance(wanted, Shots):
        yield (OnButton("order/hold fire", partial(_hold_fire, part.id)),)
        return
    battle: Battle = part.before.now
    places = [
        place_of(target, battle, table) for target in dict.fromkeys(shot.target for shot in wanted.shots)
    ]
    for held_key in (None, pygame.K_LCTRL, pygame.K_LSHIFT):
        yield from ((OnTable(place, held_key=held_key),) for place in places)
    yield from ((*focus, OnTable(place)) for place in places if focus)
    weapons = {(shot.piece, shot.weapon) for shot in wanted.shots}
    missing = [shot for shot in wanted.shots if _like(shot, wanted) > _like(shot, part.shots)]
    for spare in (shot for shot in part.shots.shots if _like(shot, part.shots) > _like(shot, wanted)):
        for target in dict.fromkeys(shot.target for shot in missing if shot.weapon == spare.weapon):
            yield *focus, WeaponDrag((spare.piece, spare.weapon), place_of(target, battle, table))
    holds = [
        OnButton(f"weapon/{weapon[0]}/{weapon[1]}/hold", partial(_hold_weapon, weapon))
        for weapon in dict.fromkeys((shot.piece, shot.weapon) for shot in part.shots.shots)
        if weapon not in weapons
    ]
    drags = [
        WeaponDrag((shot.piece, shot.weapon), place_of(shot.target, battle, table))
        for shot in wanted.shots
        if shot not in part.shots.shots
    ]
    one_by_one: Idea = (*holds, *drags)
    yield from ((*focus, given) for given in one_by_one)
    if len(one_by_one) > 1:  # two models may have to swap targets, which no single input brings nearer
        yield *focus, *one_by_one


def _like(shot: Shot, volley: Shots) -> int:
    """Return how many of a volley's shots are the same weapon at the same target, from whichever model."""
    return sum((other.weapon, other.target) == (shot.weapon, shot.target) for other in volley.shots)


def _focus_on(part: Part) -> OnButton:
    def act(tool: OrderTool) -> bool:
        assert tool.draft.current is not None
        tool.draft.select(tool.draft.current, part_id=part.id)
        return True

    return OnButton(f"order/part/{part.id}", act)


def _press_button(part_id: str, wanted: Answer, tool: OrderTool) -> bool:
    order, focus, planner = tool.draft.current, tool.draft.focus, tool.draft.planner
    if order is None or focus is None or button_for(focus.answer) == button_for(wanted):
        return False  # that button would confirm
    shown: list[tuple[Part, Offer | Option]] = [(focus, offer) for offer in planner.offers_of(order, focus)]
    wanted_id = offer_id_of(wanted)
    if isinstance(wanted, Pick):
        shown, wanted_id = [*planner.options_of(order, focus)], wanted.option
    part, choice = next(((part, choice) for part, choice in shown if choice.id == wanted_id), (None, None))
    if part is None or choice is None or part.id != part_id or not choice.verdict:
        return False
    tool.choose(part, choice)
    return True


def _take_shortcut(shortcut: Shortcut, tool: OrderTool) -> bool:
    tool.add_wishes(shortcut.wishes)
    return True


def _hold_fire(part_id: str, tool: OrderTool) -> bool:
    order = tool.draft.current
    if order is None or tool.draft.focus in order.volleys or order.volleys[0].id != part_id:
        return False
    tool.choose(order.volleys[0], order.volleys[0].decision.options[0])
    return True


def _hold_weapon(weapon: WeaponId, tool: OrderTool) -> bool:
    has_button = any(row.id == weapon and row.target for row in tool.aimer.rows)
    tool.aimer.hold(weapon)
    return has_button
