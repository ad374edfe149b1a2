"""The consequences of an order, read from the decisions that it answers."""

from collections.abc import Iterator

from game.engine.answers import Moves
from game.engine.decisions import Routes
from game.engine.marks import Preview, Report, Row, Tone
from game.engine.slow_work import Slowly
from game.match.orders.order import Order
from game.match.orders.wishes import Part
from game.systems.eggzone.orders.attack_runs import is_at_nothing
from game.systems.eggzone.orders.deeds import Deeds
from game.systems.eggzone.orders.gambles import gambles_of
from game.systems.eggzone.orders.other_walls import volleys_from_other_walls
from game.systems.eggzone.rules.decisions.attack_run import AttackRunDecision
from game.systems.eggzone.rules.decisions.interception import interception_risk
from game.systems.eggzone.rules.decisions.movement import SquadMoveDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.reaction_fire import ReactionFireDecision
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.display.consequences import report
from game.systems.eggzone.rules.display.consequences.plan import Interception, Plan, Reaction, Volley
from game.systems.eggzone.rules.display.movement.notes import MoveNotes
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.attack_runs import flights_along
from game.systems.eggzone.rules.queries.fast_movers import interceptors_of
from game.systems.eggzone.rules.queries.infantry import crossing
from game.systems.eggzone.rules.queries.movement.endings import Embark, Enter, Load, Unload, ending_of
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.queries.shooting.weapons import is_free, mounts_used
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId, WeaponRef, model_of


def previews(order: Order, title: str) -> Iterator[Preview]:
    """Yield ever fuller previews of a finished order. One that is refused has only its refusal."""
    if not (verdict := order.verdict):
        yield Preview(report=Report(title, rows=(Row(verdict.text, rule=verdict.rule, tone=Tone.BAD),)))
        return
    yield from report.previews(plan_of(order), title, _reactions(order), volleys_from_other_walls(order))


def plan_of(order: Order) -> Plan:
    deeds = Deeds(order)
    volleys = (
        Volley(
            decision.battle, decision.aims_for(part.shots) if part.option is None else (), decision.safe_aims
        )
        for part in order.volleys
        if isinstance(decision := part.decision, ShootingDecision)
    )
    notes = [row for part in order.moves for row in _notes(part, deeds.unloaded)]
    if is_at_nothing(order):
        notes.append(Row("This run attacks nothing", rule="6.3", tone=Tone.WARN))
    if deeds.entered:  # it goes without saying that they are in range to enter
        notes = [row for row in notes if row.rule != "7.2"]
    return Plan(
        deeds.before,
        deeds.after,
        deeds.squads,
        tuple(volleys),
        tuple(dict.fromkeys(notes)),
        tuple(gambles_of(order)),
    )


def _notes(part: Part, unloaded: list[SquadId]) -> list[Row]:
    if not (isinstance(part.decision, SquadMoveDecision) and isinstance(part.answer, Moves)):
        return []
    stops = isinstance(ending_of(part.answer.finish), (Unload, Load))
    return MoveNotes(part.decision.leg).for_an_order(part.answer.routes, stops, unloaded)


def _reactions(order: Order) -> Iterator[Reaction | None]:
    """Yield the reaction fire on each stretch of an order, and None at each pause in working it out.

    A weapon is taken to fire at its first chance, and so has no shot at a later stretch.
    """
    spent: set[WeaponRef] = set()
    for part in order.moves:
        battle: Battle = part.before.now
        if isinstance(part.decision, SquadMoveDecision):
            battle = part.decision.leg.battle_before_leaving
        for routes in filter(None, _exposed_stretches(battle, part)):
            squad = battle.models[model_of(routes[0])].squad
            weapons = [weapon for weapon in reacting_weapons(battle, squad) if is_free(battle, weapon, spent)]
            reaction = Reaction(battle, routes, ())
            if weapons:
                decision = ReactionFireDecision(battle, routes, weapons)
                yield None
                marks = tuple(decision.under_fire_marks())
                yield None
                reaction = Reaction(battle, routes, decision.feared_volley(), marks, _bail_out_notes(part))
                spent |= mounts_used(battle, (aim.weapon for aim in reaction.aims))
                yield None
            interception = yield from _interception(battle, part, routes)
            yield reaction._replace(interception=interception)


def _exposed_stretches(battle: Battle, part: Part) -> Iterator[Routes]:
    """Yield the routes of each stretch of a part on which the enemy would be asked to react (5.5, 12.6)."""
    decision, answer = part.decision, part.answer
    if not isinstance(answer, Moves):
        return
    if isinstance(decision, AttackRunDecision):
        yield flights_along(battle, SquadId(decision.prompt.subject), answer.routes[0].path)
    elif decision.prompt.kind is PromptKind.PLACE_IN_AREA:
        yield crossing.routes_to_places(battle, answer.routes)
    elif isinstance(decision, SquadMoveDecision) and (ending := ending_of(answer.finish)):
        leg = decision.leg
        if answer.routes and isinstance(trips := leg.measure(answer.routes), list):
            yield leg.exposed_routes(trips, ending)
        if isinstance(ending, Enter) and garrisons.is_building(battle, ending.garrison):
            yield crossing.routes_into(battle, leg.movers, ending.garrison, answer.routes)
        elif isinstance(ending, Embark) and leg.garrison_left is not None and not answer.routes:
            yield crossing.routes_aboard(battle, leg.movers, ending.carrier)


def _bail_out_notes(part: Part) -> tuple[Row, ...]:
    if isinstance(part.decision, SquadMoveDecision) and isinstance(part.answer, Moves):
        return tuple(MoveNotes(part.decision.leg).if_shot_down(part.answer.routes))
    return ()


def _interception(battle: Battle, part: Part, flights: Routes) -> Slowly[Interception | None]:
    """Return the risk that interceptors add to an attack run. An interception is never itself intercepted."""
    if not isinstance(part.decision, AttackRunDecision) or part.decision.intercepted:
        return None
    risk = yield from interception_risk(battle, flights)
    if risk is None or risk.report is None:
        return None
    squads = interceptors_of(battle, SquadId(part.decision.prompt.subject))
    chance = sum(bar.chance for bar in risk.report.chart if bar.decisive)
    return Interception(squads, chance, risk.report, risk.marks)
