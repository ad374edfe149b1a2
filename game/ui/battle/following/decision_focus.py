"""Finding the part of the table that a decision is about."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from game.engine.cards import CardTarget
from game.engine.decisions import Assign, Decision, Move, Routes
from game.engine.marks import Mark, Ring, Stroke, Tone, Zone
from game.engine.scene import Scene, active_pieces
from game.match.orders.order import Order
from game.table.measure import point_between
from game.table.terrain import terrain_of
from game.ui.battle.following.focus import (
    Disc,
    Focus,
    disc_at,
    disc_at_end,
    discs_of_marks,
    discs_of_pieces,
    discs_of_shape,
    discs_over,
    focus_on,
)
from game.ui.battle.tools.assign import AssignTool
from game.ui.battle.tools.base import BattleTool
from game.ui.battle.tools.move import MoveTool
from game.ui.battle.tools.order import OrderTool

_TERRAIN_TARGET_RADIUS = 1.5  # inches round the middle of a building that is shot at
_EDGE_MARGIN = 1  # inches beyond an edge that is to be chosen, for the name of whoever takes it
_ARRIVAL_SHARE = 0.25  # of the way from an edge to the middle of the table: about where squads come on to


def focus_of_decision(decision: Decision[Any] | None, scene: Scene, tool: BattleTool) -> Focus:
    """Return what a decision and its draft are about. With none, the tool shows the computer's plan."""
    if isinstance(tool, OrderTool) and (order := tool.draft.current) and order.actions:
        in_sight = _pointing_at_models(tool.preview.marks, scene) if isinstance(decision, Assign) else ()
        ordered = tool.draft.planner.acting_pieces(order)
        return _focus_of_order(order, scene, tool.guides, ordered) | focus_on(wanted=discs_of_marks(in_sight))
    if isinstance(decision, Move) and isinstance(tool, MoveTool):
        return _focus_of_move(decision, scene, tool.draft, tool.guides)
    if isinstance(decision, Assign) and isinstance(tool, AssignTool):
        return _focus_of_volley(decision, scene, tool)
    acting = discs_of_pieces(active_pieces(scene.tokens), scene.tokens)
    return focus_on(acting) | (_focus_of_choice(decision, scene) if decision else _focus_of_plan(scene, tool))


def discs_of_card_targets(targets: Sequence[CardTarget], scene: Scene) -> Iterator[Disc]:
    """Yield the models and the areas on which a card can be dropped."""
    for target in targets:
        yield from discs_of_pieces((*target.pieces, *target.carriers), scene.tokens)
        if target.area:
            yield Disc((target.area.centroid.x, target.area.centroid.y), _TERRAIN_TARGET_RADIUS)


def _ground_by_edge(scene: Scene, side: int) -> list[Disc]:
    """Return the ground inside the middle half of a side's edge. Its ends may lie under the panels."""
    middle, edges = (scene.table.width / 2, scene.table.height / 2), scene.sides[side].edges[:1]
    points = (point_between(edge[0], edge[-1], share) for edge in edges for share in (0.25, 0.5, 0.75))
    return [Disc(point_between(point, middle, _ARRIVAL_SHARE), 0) for point in points]


def _rim_of_table(scene: Scene) -> list[Disc]:
    width, height = scene.table.width, scene.table.height
    return [Disc((x, y), _EDGE_MARGIN) for x in (0, width / 2, width) for y in (0, height)]


def _focus_of_order(order: Order, scene: Scene, guides: Sequence[Mark], acting: Sequence[str]) -> Focus:
    focus = focus_on(discs_of_pieces(acting, scene.tokens))
    for part in order.actions:
        if isinstance(part.decision, Move):
            focus |= _focus_of_move(part.decision, scene, part.routes, guides)
        elif isinstance(part.decision, Assign):
            targets = dict.fromkeys(shot.target for shot in part.shots.shots)
            focus |= focus_on(disc for one in targets for disc in _discs_of_target(one, part.decision, scene))
    return focus


def _focus_of_move(decision: Move, scene: Scene, routes: Routes, guides: Sequence[Mark]) -> Focus:
    squad = [*discs_of_pieces(decision.pieces, scene.tokens)]
    squad += (disc_at_end(route, scene.tokens) for route in routes)
    zones = [mark for mark in guides if isinstance(mark, Zone)]
    if not any(piece in scene.tokens for piece in decision.pieces):  # terrain or a marker is being placed
        allowed = [zone for zone in zones if zone.tone is not Tone.BAD]
        return focus_on([*squad, *(discs_of_marks(allowed) if allowed else _rim_of_table(scene))])
    reach = [zone for zone in zones if zone.tone is Tone.OWN] or [z for z in zones if z.tone is Tone.GOOD]
    return Focus(focus_on(squad).essential, _discs_of_reach(tuple(reach)))


@lru_cache(maxsize=4)  # it stays the same all through a drag
def _discs_of_reach(reach: tuple[Zone, ...]) -> tuple[Disc, ...]:
    spread = (disc for zone in reach[:1] for disc in discs_over(zone.shape))
    return focus_on(wanted=[*discs_of_marks(reach), *spread]).wanted


def _focus_of_volley(decision: Assign, scene: Scene, tool: AssignTool) -> Focus:
    shooters = [row.id[0] for row in tool.aimer.rows] + [shot.piece for shot in tool.draft.shots]
    essential = [*discs_of_pieces(shooters, scene.tokens)]
    for target in dict.fromkeys(shot.target for shot in tool.draft.shots):
        essential += _discs_of_target(target, decision, scene)
    return focus_on(essential, discs_of_marks(_pointing_at_models(tool.preview.marks, scene)))


def _discs_of_target(target: str, decision: Assign, scene: Scene) -> Iterator[Disc]:
    if target not in scene.tokens:
        for shape in terrain_of(scene.table).shapes:
            if shape.area and decision.target_at(at := (shape.centroid.x, shape.centroid.y)) == target:
                yield Disc(at, _TERRAIN_TARGET_RADIUS)
    elif scene.tokens[target].at:
        yield from discs_of_pieces([target], scene.tokens)
    else:  # it is out of sight indoors, where a badge stands for its whole squad
        yield from discs_of_pieces(scene.row_mates(target), scene.tokens)


def _pointing_at_models(marks: Iterable[Mark], scene: Scene) -> Iterator[Mark]:
    """Yield the lines of fire and the rings round targets, but not the rings that show a weapon's range."""
    widest = 2 * max((token.reach for token in scene.tokens.values()), default=0)
    for mark in marks:
        if isinstance(mark, Stroke) or (isinstance(mark, Ring) and mark.radius <= widest):
            yield mark


def _focus_of_choice(decision: Decision[Any], scene: Scene) -> Focus:
    options = [option for option in decision.options if option.verdict]
    areas = [disc for option in options if option.area for disc in discs_of_shape(option.area)]
    if decision.prompt.picks_edge:
        return focus_on(_rim_of_table(scene))
    pieces = [*discs_of_pieces((piece for option in options for piece in option.pieces), scene.tokens)]
    if decision.prompt.picks_who_acts and not pieces:  # they have all still to come on
        return focus_on(wanted=_ground_by_edge(scene, decision.prompt.side))
    return focus_on(wanted=pieces + areas)


def _focus_of_plan(scene: Scene, tool: BattleTool) -> Focus:
    if tool.ghosts:
        return focus_on(disc_at_end(route, scene.tokens) for route in tool.ghosts)
    marks = list(_pointing_at_models(tool.preview.marks, scene))
    ends = (end for mark in marks if isinstance(mark, Stroke) for end in (mark.path[0], mark.path[-1]))
    return focus_on((disc_at(end, scene.tokens) for end in ends), discs_of_marks(marks))
