"""Reserves: their limit and rolls to arrive (F6.3), the chosen round (F6.4) and being too late (F6.5)."""

from dataclasses import replace
from itertools import accumulate
from math import fsum

from game.engine.announcements import end_roll
from game.engine.decisions import Choose, Option, Prompt
from game.engine.dice import FACES
from game.engine.events import Event, Stakes
from game.engine.marks import Bar, Preview, Report, Row, percent
from game.engine.rolls import roll_for
from game.engine.sides import for_side
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.field_setup.field import DeploymentUnit, FieldPosition, Play, as_battle_play
from game.systems.eggzone.field_setup.prompts import FieldPromptKind
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries.commanders import command_value, highest_command_value, measured_from
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.steps.headlines import announce_losses
from game.words import count_of


def last_round(rules: HouseRules) -> int:
    """Return the last round in which reserves arrive (F6.5), which is never after the game's end."""
    return min(rules.last_reserve_round, rules.game_length)


def rounds(rules: HouseRules) -> range:
    """Return the rounds in which reserves roll (F6.3)."""
    return range(1, last_round(rules) + 1)


def units_in_reserve(field: FieldPosition, side: int) -> list[DeploymentUnit]:
    """Return a side's units that are still in reserve."""
    return [unit for unit in field.units_of(side) if unit[0] in field.state.reserves]


def check_reserve_limit(field: FieldPosition, side: int, more: int = 1) -> Verdict:
    """Check that a side may put `more` units in reserve. Its share is rounded down (F6.3)."""
    units, wanted = len(field.units_of(side)), len(units_in_reserve(field, side)) + more
    most = units * field.rules.reserve_share // 100
    if wanted <= most:
        return ALLOWED
    return refused("F6.3", f"At most {most} of {count_of(units, 'unit')} may be in reserve", wanted, most)


def command_on_table(field: FieldPosition, side: int) -> int:
    """Return the highest CV that a side has on the table, in a transport or not."""
    return highest_command_value(
        field, (model for model in field.living_models(side) if measured_from(field, model) is not None)
    )


def roll_needed(rules: HouseRules, turn: int, chosen_round: int, cv: int) -> int:
    """Return the roll that a reserve needs in a turn. The CV counts only in the chosen round."""
    bonus = cv if turn == chosen_round else 0
    return max(rules.reserve_target - turn - bonus, 1)


def describe_roll(needed: int) -> str:
    """Return a reserve's roll as a player would write it. House rules can put it out of a die's reach."""
    return f"{needed}+" if needed in FACES else f"{needed}, which no die shows"


def arrival_odds(rules: HouseRules, first_round: int, chosen_round: int, cv: int) -> dict[int, float]:
    """Return, for each round from `first_round` on, the chance that a unit arrives in just that round."""
    odds, waiting = {}, 1.0
    for turn in rounds(rules)[first_round - 1 :]:
        odds[turn] = waiting * max(7 - roll_needed(rules, turn, chosen_round, cv), 0) / 6
        waiting -= odds[turn]
    return odds


def arrival_report(
    field: FieldPosition, side: int, chosen_round: int | None = None, first_round: int = 1
) -> Report:
    """Return a report of when a side's reserves are likely to arrive, from `first_round` on.

    `chosen_round` defaults to the round that the side has chosen.
    """
    chosen_round = field.state.chosen_rounds[side] if chosen_round is None else chosen_round
    expected = (
        model for model in field.living_models(side) if field.models[model].squad not in field.state.reserves
    )
    cv = (
        command_on_table(field, side)
        if chosen_round == first_round
        else highest_command_value(field, expected)
    )
    odds = arrival_odds(field.rules, first_round, chosen_round, cv)
    rows = []
    for turn, so_far in zip(odds, accumulate(odds.values()), strict=True):
        label = f"Round {turn}, on {describe_roll(roll_needed(field.rules, turn, chosen_round, cv))}"
        if turn == chosen_round and cv > 0:
            label += f" with CV {cv}"
        rule = "F6.4" if turn == chosen_round else "F6.3"
        rows.append(Row(label, f"{percent(so_far)} by then", rule, turn == chosen_round))
    bars = [
        *(Bar(f"round {turn}", chance) for turn, chance in odds.items()),
        Bar("lost", 1 - fsum(odds.values()), True),
    ]
    summary = "Each unit rolls for itself."
    if chosen_round and cv < command_value(field, side):
        summary += " These odds leave out a commander who may not be on the table by then."
    return Report(f"When {field.side_name(side)}'s reserves arrive", summary, tuple(rows), tuple(bars))


def overlay(field: FieldPosition, model: ModelId) -> Preview:
    """Return the reserves overlay: the odds for a model's side in the rounds still to be rolled."""
    side, state = field.side_of(model), field.state
    first_round = state.turn + 1 if state.last_rolled == state.turn else state.turn
    if first_round > (last := last_round(field.rules)):
        return Preview((), Report("Reserves", f"No more can arrive after round {last}."))
    report = arrival_report(field, side, first_round=first_round)
    return Preview(
        (),
        replace(
            report,
            rows=(Row("Units in reserve", str(len(units_in_reserve(field, side))), "F6.3"), *report.rows),
        ),
    )


async def choose_round(play: Play, side: int) -> None:
    """Ask a side for its reserve round, if it has both reserves and a commander (F6.4)."""
    field = play.now
    if units_in_reserve(field, side) and command_value(field, side):
        by_id = {str(turn): turn for turn in rounds(field.rules)}
        options = [
            Option(option_id, f"Round {turn}", report=arrival_report(field, side, turn))
            for option_id, turn in by_id.items()
        ]
        hint = "In that round, your best commander on the table adds its CV to every reserve roll."
        prompt = Prompt(
            FieldPromptKind.RESERVE_ROUND,
            side,
            "choose your reserve round",
            hint,
            third_person_title="choose its reserve round",
        )
        turn = by_id[(await Choose(prompt, options)).option]
        play.now = field.replace(chosen_rounds=for_side(field.state.chosen_rounds, side, turn))
        play.log(Event(f"{field.side_name(side)} calls its reserves for round {turn}", "F6.4", side))


def roll_reserves(play: Play) -> None:
    """Roll for each unit in reserve. One that fails in the last round is lost (F6.3, F6.5)."""
    turn = play.now.state.turn
    play.now = play.now.replace(last_rolled=turn)
    for side in (0, 1):
        chosen_round, cv = play.now.state.chosen_rounds[side], command_on_table(play.now, side)
        face = roll_needed(play.now.rules, turn, chosen_round, cv)
        text, also = f"Arrives on {face}+", []
        if turn == chosen_round and cv > 0:
            text += f", with CV {cv}"
            also.append("F6.4")
        for unit in units_in_reserve(play.now, side):
            play.log(Event(f"Reserve roll: {play.now.unit_name(unit)}", "F6.3", side))
            stakes = Stakes(side, "Arrivals")
            if face not in FACES:
                play.log(Event(f"It would need {face}, so cannot arrive this round", "F6.3", detail=True))
            if face in FACES and roll_for(as_battle_play(play), 1, face, text, "F6.3", *also, stakes=stakes):
                play.now = with_unit_due(play.now, unit)
                end_roll(play, "It arrives")
                continue
            end_roll(play, "It does not arrive")
            if turn >= last_round(play.now.rules):
                _destroy_late_squads(play, list(unit))


def with_unit_due(field: FieldPosition, unit: DeploymentUnit) -> FieldPosition:
    """Return the battle with a unit out of reserve, and due to come on."""
    reserves = tuple(squad for squad in field.state.reserves if squad not in unit)
    return field.replace(reserves=reserves, due=(*field.state.due, *field.outermost_squads(unit)))


def record_arrivals(play: Play) -> None:
    """Take the squads that have come on, or been destroyed, off the list of those that are due."""
    field = play.now
    due = [squad for squad in field.state.due if field.members(squad) and not has_arrived(field, squad)]
    play.now = field.replace(due=tuple(due))


def has_arrived(field: FieldPosition, squad: SquadId) -> bool:
    """Return whether a squad has come on, even if it then went straight into a transport or a gate."""
    return bool(field.fast_mover_markers(squad)) or any(
        field.is_on_table(field.outermost_carrier(model)) or field.models[model].in_holding
        for model in field.members(squad)
    )


def lose_latecomers(play: Play) -> None:
    """Destroy the squads that are still due at the end of the last round, having found no room (F6.5)."""
    if play.now.state.turn >= last_round(play.now.rules) and play.now.state.due:
        _destroy_late_squads(play, list(play.now.state.due))


def _destroy_late_squads(play: Play, squads: list[SquadId]) -> None:
    field = play.now
    for squad in filter(field.members, squads):
        play.log(Event(f"{field.squad_name(squad)}: too late, and lost", "F6.5", field.squads[squad].side))
    play.now = field.without(model for squad in squads for model in field.members(squad)).replace(
        reserves=tuple(squad for squad in field.state.reserves if squad not in squads),
        due=tuple(squad for squad in field.state.due if squad not in squads),
    )
    announce_losses(as_battle_play(play), field, "F6.5")
