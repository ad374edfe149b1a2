"""Reserves: how many, their rolls and odds, and being too late (F6.3 to F6.5)."""

from dataclasses import replace
from itertools import accumulate
from math import fsum

from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event, Stakes
from game.engine.marks import Bar, Preview, Report, Row, percent
from game.engine.rolls import roll_for
from game.engine.sides import for_side
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.field_setup.field import Field, Play, Unit, plain
from game.systems.eggzone.field_setup.prompts import FieldPromptKind
from game.systems.eggzone.rules.queries.commanders import best_command, command_value, whereabouts
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.words import counted

LAST_ROUND = 4
ROUNDS = range(1, LAST_ROUND + 1)
_TARGET = 7


def held(field: Field, side: int) -> list[Unit]:
    return [unit for unit in field.units_of(side) if unit[0] in field.state.reserves]


def has_room(field: Field, side: int, more: int = 1) -> Verdict:
    units, wanted = len(field.units_of(side)), len(held(field, side)) + more
    if wanted <= units // 2:
        return ALLOWED
    return refused(
        "F6.3", f"At most {units // 2} of {counted(units, 'unit')} may be in reserve", wanted, units // 2
    )


def command_on_table(field: Field, side: int) -> int:
    """The best CV there, in a transport or not."""
    return best_command(field, (own for own in field.of_side(side) if whereabouts(field, own) is not None))


def needed(turn: int, chosen: int, value: int) -> int:
    return max(_TARGET - turn - value * (turn == chosen), 1)


def arrival_odds(first: int, chosen: int, value: int) -> dict[int, float]:
    """By round, from the first that is still to be rolled: the chance that a unit comes in just then."""
    odds, waiting = {}, 1.0
    for turn in ROUNDS[first - 1 :]:
        odds[turn] = waiting * (7 - needed(turn, chosen, value)) / 6
        waiting -= odds[turn]
    return odds


def outlook(field: Field, side: int, chosen: int | None = None, first: int = 1) -> Report:
    chosen = field.state.chosen_rounds[side] if chosen is None else chosen
    expected = (own for own in field.of_side(side) if field.models[own].squad not in field.state.reserves)
    value = command_on_table(field, side) if chosen == first else best_command(field, expected)
    odds = arrival_odds(first, chosen, value)
    rows = [
        Row(
            f"Round {turn}, on {needed(turn, chosen, value)}+"
            + f" with CV {value}" * (turn == chosen and value > 0),
            f"{percent(so_far)} by then",
            "F6.4" if turn == chosen else "F6.3",
            turn == chosen,
        )
        for turn, so_far in zip(odds, accumulate(odds.values()), strict=True)
    ]
    bars = [
        *(Bar(f"round {turn}", own) for turn, own in odds.items()),
        Bar("lost", 1 - fsum(odds.values()), True),
    ]
    summary = "Each unit rolls for itself."
    if chosen and value < command_value(field, side):
        summary += " These odds leave out a commander who may not be on the table by then."
    return Report(f"When {field.side_name(side)}'s reserves arrive", summary, tuple(rows), tuple(bars))


def overlay(field: Field, model: ModelId) -> Preview:
    side, state = field.side_of(model), field.state
    first = state.turn + (state.last_rolled == state.turn)
    if first > LAST_ROUND:
        return Preview((), Report("Reserves", f"No more can arrive after round {LAST_ROUND}."))
    report = outlook(field, side, first=first)
    return Preview(
        (), replace(report, rows=(Row("Units in reserve", str(len(held(field, side))), "F6.3"), *report.rows))
    )


async def choose_round(play: Play, side: int) -> None:
    field = play.now
    if held(field, side) and command_value(field, side):
        by_id = {str(turn): turn for turn in ROUNDS}
        options = [
            Option(option_id, f"Round {turn}", report=outlook(field, side, turn))
            for option_id, turn in by_id.items()
        ]
        hint = "In that round, your best commander on the table adds its CV to every reserve roll."
        prompt = Prompt(FieldPromptKind.RESERVE_ROUND, side, "choose your reserve round", hint)
        turn = by_id[(await Choose(prompt, options)).option]
        play.now = field.replace(chosen_rounds=for_side(field.state.chosen_rounds, side, turn))
        play.log(Event(f"{field.side_name(side)} calls its reserves for round {turn}", "F6.4", side))


def roll_reserves(play: Play) -> None:
    turn = play.now.state.turn
    play.now = play.now.replace(last_rolled=turn)
    for side in (0, 1):
        chosen, value = play.now.state.chosen_rounds[side], command_on_table(play.now, side)
        for unit in held(play.now, side):
            face, helped = needed(turn, chosen, value), ("F6.4",) * (turn == chosen and value > 0)
            play.log(Event(f"Reserve roll: {play.now.unit_name(unit)}", "F6.3", side))
            if roll_for(
                plain(play),
                1,
                face,
                f"Arrives on {face}+" + f", with CV {value}" * bool(helped),
                "F6.3",
                *helped,
                stakes=Stakes(side, "Arrivals"),
            ):
                play.now = called_up(play.now, unit)
            elif turn >= LAST_ROUND:
                _lose(play, list(unit))


def called_up(field: Field, unit: Unit) -> Field:
    reserves = tuple(squad for squad in field.state.reserves if squad not in unit)
    return field.replace(reserves=reserves, due=(*field.state.due, *field.leaders(unit)))


def note_arrivals(play: Play) -> None:
    field = play.now
    due = [squad for squad in field.state.due if field.members(squad) and not has_come(field, squad)]
    play.now = field.replace(due=tuple(due))


def has_come(field: Field, squad: SquadId) -> bool:
    """It may have gone straight on into a transport."""
    return bool(field.markers(squad)) or any(
        field.is_on_table(field.outermost(own)) or field.models[own].in_holding
        for own in field.members(squad)
    )


def lose_latecomers(play: Play) -> None:
    """Those that were due, and never found room to come on."""
    if play.now.state.turn >= LAST_ROUND and play.now.state.due:
        _lose(play, list(play.now.state.due))


def _lose(play: Play, squads: list[SquadId]) -> None:
    field = play.now
    for squad in filter(field.members, squads):
        play.log(Event(f"{field.squad_name(squad)}: too late, and lost", "F6.5", field.squads[squad].side))
    play.now = field.without(own for squad in squads for own in field.members(squad)).replace(
        reserves=tuple(squad for squad in field.state.reserves if squad not in squads),
        due=tuple(squad for squad in field.state.due if squad not in squads),
    )
