"""Deathzap, as the engine sees it."""

from collections.abc import Iterator

from game.engine.marks import Mark, Preview, Ring, Row, Tone
from game.systems.deathzap.rules import briefing as display_briefing
from game.systems.deathzap.rules import deployment, movement, shooting, turn
from game.systems.deathzap.rules import scene as rules_scene
from game.systems.deathzap.rules.battle import Battle
from game.systems.deathzap.rules.forces import unit_faults
from game.systems.deathzap.rules.ground import table_fault
from game.systems.deathzap.rules.setup import Setup
from game.systems.deathzap.rules.state import Phase, State
from game.systems.deathzap.rules.volley import range_dice
from game.systems.skirmish.rules.display import sight_tool
from game.systems.skirmish.rules.queries import bases, invariants
from game.systems.skirmish.rules.ruleset import SkirmishRuleset, Steps
from game.systems.skirmish.rules.state.ids import NO_UNIT
from game.systems.skirmish.rules.steps import casualties
from game.table.measure import Point

_STEPS: Steps[Battle] = {
    Phase.EDGES: deployment.choose_edges,
    Phase.DEPLOY: deployment.deploy,
    Phase.ORDER: movement.roll_for_order,
    Phase.MOVEMENT: movement.movement_phase,
    Phase.SHOOTING: shooting.shooting_phase,
    Phase.MORALE: turn.end_turn,
}
_RANGE_BANDS = 4  # how many range bands the sight tool draws


class Deathzap(SkirmishRuleset[Battle, Setup, State]):
    """Deathzap's ruleset, which connects the engine to this package's steps and displays."""

    name = "deathzap"
    title = "Deathzap"
    setup_type = Setup
    state_type = State
    steps = _STEPS
    order_topics = (casualties.STANDING_ORDER,)
    referee_rule = Battle.RULES.referee

    begin = staticmethod(deployment.begin)
    view = staticmethod(Battle)
    scene = staticmethod(rules_scene.scene)
    briefing = staticmethod(display_briefing.briefing)
    card = staticmethod(rules_scene.card)
    check_place = staticmethod(bases.check_place)

    def settle(self, now: Battle) -> Battle:
        return now.replace_turn(active=NO_UNIT)

    def faults(self, now: Battle, thorough: bool = True) -> list[str]:
        """Return what is wrong with a position.

        Only the first kind of fault is given, because later checks rely on the earlier.
        """
        return (
            list(invariants.unknown_ids(now, (*now.state.panicked, *now.turn.wounds)))
            or [*invariants.impossible_values(now), *_state_faults(now)]
            or (list(invariants.collisions(now)) if thorough else [])
        )

    def field_of_view(self, now: Battle, viewer: str | Point) -> tuple[Mark, ...]:
        base, band = sight_tool.base_of(now, viewer), now.mission.range_band
        rings = (Ring(base.at, base.radius + band * (i + 1), Tone.PLAIN, True) for i in range(_RANGE_BANDS))
        return *sight_tool.field_of_view(now, viewer), *rings

    def sightline(self, now: Battle, viewer: str | Point, target: str | Point) -> Preview:
        line, end = sight_tool.Sightline(now, viewer, target), sight_tool.base_of(now, target)
        cover = now.floor.cover_at(end.at, end.radius)
        return line.preview(
            Row("Defence dice for range", f"+{range_dice(now.mission, line.gap)}", "X4.3"),
            Row(cover.capitalize(), f"+{cover.dice(now.mission)}", "X4.3"),
        )


def _state_faults(battle: Battle) -> Iterator[str]:
    phase = battle.state.phase
    if phase in (Phase.EDGES, Phase.DEPLOY) and (problem := table_fault(battle.setup.table, battle.mission)):
        yield problem
    if battle.state.edge is None and phase not in (Phase.EDGES, Phase.OVER):
        yield "nobody has picked an edge"
    if battle.turn.wounds and phase is not Phase.SHOOTING:
        yield "wounds are waiting outside the Shooting phase"
    may_wait = phase in (Phase.EDGES, Phase.DEPLOY, Phase.OVER)
    for unit in battle.living_units(0) + battle.living_units(1):
        yield from (f"{battle.name(unit)}: {fault}" for fault in unit_faults(battle.profile(unit)))
        placed = len(battle.places_of(unit))
        is_waiting = may_wait and placed == 0
        if placed != len(battle.members(unit)) and not is_waiting:
            yield f"{battle.name(unit)} is not all on the table"


DEATHZAP = Deathzap()
