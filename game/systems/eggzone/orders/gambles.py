"""The rolls in an order that are neither shots nor reaction fire: CQB, Fortitude, bombs and arrival."""

from collections.abc import Iterator
from dataclasses import replace

from game.engine.marks import Report, Row, Tone, percent
from game.match.orders.order import Order
from game.match.orders.wishes import Part
from game.systems.eggzone.orders.choices import chance_of_a_bomb
from game.systems.eggzone.orders.garrisons import LEAVE, SHOOT_OUT
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.display.consequences.plan import Finding, gain, risk
from game.systems.eggzone.rules.display.cqb import LOSS
from game.systems.eggzone.rules.queries.fast_movers import arrival_chance
from game.systems.eggzone.rules.queries.infantry.fortitude import fortitude_needed
from game.systems.eggzone.rules.state.ids import SquadId
from game.words import at_least


def gambles_of(order: Order) -> Iterator[Finding]:
    """Yield what an order stands to gain or lose by each such roll."""
    for part in order.actions:
        if part.option and part.option.report:
            yield from _findings(part, part.option.report)
        elif part.decision.prompt.kind is PromptKind.ATTACK_RUN and part.before is not order.start:
            chance = arrival_chance(part.before.now, SquadId(part.decision.prompt.subject))
            yield from [risk(Row("Delayed, with no run", percent(1 - chance), "6.2"))] if chance < 1 else []


def _findings(part: Part, odds: Report) -> Iterator[Finding]:
    kind, losses = part.decision.prompt.kind, [row for row in odds.rows if row.topic == LOSS]
    if kind is PromptKind.SEARCH and (chance := chance_of_a_bomb(part)):
        yield risk(Row("A bomb", percent(chance), note="if it searches", working=odds))
    elif kind is PromptKind.CQB:
        for row in losses:
            finding = gain if row.tone is Tone.PLAIN else risk
            yield finding(replace(row, note="in CQB", tone=Tone.PLAIN, working=odds))
    elif part.answer == LEAVE:
        yield from (risk(replace(row, note="as they leave", working=odds)) for row in losses)
    elif part.answer == SHOOT_OUT:
        needed = fortitude_needed(part.before.now, SquadId(part.decision.prompt.subject))
        yield risk(Row("Fortitude test to shoot", at_least(needed), working=odds))
