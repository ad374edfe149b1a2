"""The `eggzone measure` command, which answers questions about a position that is written as JSON."""

from pathlib import Path
from typing import Annotated, Any

import typer

from game.cli.house_rules import HouseRulesOption, chosen_rules, rules_document, rules_lines
from game.cli.output import AsJson, report
from game.systems.eggzone.files.scenes import (
    CoherencyQuestion,
    LandingQuestion,
    PathQuestion,
    SceneQuestion,
    SightQuestion,
    TemplateQuestion,
    read_position,
)
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.house_rules import STANDARD
from game.systems.eggzone.rules.queries.landing import AircraftSize, can_land
from game.systems.eggzone.rules.queries.movement.coherency import largest_groups, link_length
from game.systems.eggzone.rules.queries.movement.obstacles import shortest_path
from game.systems.eggzone.rules.queries.sight import SightRequest, sightlines
from game.systems.eggzone.rules.state.ids import ModelId
from game.systems.eggzone.rules.state.position import TablePosition
from game.table.measure import inches, length


def measure(
    scene: Annotated[Path, typer.Argument(help="A position and its questions, as JSON.")],
    house_rules: HouseRulesOption = None,
    as_json: AsJson = False,
) -> None:
    """Referee a position without a game: sight, coherency, templates, landing and paths."""
    rules = chosen_rules(house_rules, STANDARD)
    position, dp, questions = read_position(scene, rules)
    answers = [_answer(position, dp, question) for question in questions]
    document = {"answers": [answer for answer, _ in answers]} | rules_document(rules)
    report(as_json, document, [*rules_lines(rules), *(line for _, line in answers)])


def _answer(
    position: TablePosition, dp: dict[ModelId, int], question: SceneQuestion
) -> tuple[dict[str, Any], str]:
    """Return the answer to one question, both for JSON and as a line of text."""
    bodies = position.bodies
    match question:
        case SightQuestion(viewer, target):
            (line,) = sightlines(
                position, SightRequest(bodies[ModelId(str(viewer))], [bodies[ModelId(str(target))]])
            )
            cover = line.visible and bool(line.cover)
            if not line.visible:
                state = "unseen"
            elif cover:
                state = f"in cover ({line.cover.rule})"
            else:
                state = "in the open"
            figures = {"distance": round(line.distance, 4), "hidden": round(100 * line.hidden, 4)}
            text = f"{viewer} to {target}: {inches(line.distance)}, {line.percent_hidden}% hidden, {state}"
            return figures | {"visible": line.visible, "cover": cover}, text
        case CoherencyQuestion(squad):
            places = {body.id: body.at for body in bodies.values() if body.squad == str(squad)}
            radius = max(bodies[model].radius for model in places)
            kept = largest_groups(places, dp, link_length(position.rules, radius))[0]
            lost = [model for model in places if model not in kept]
            state = f"loses {', '.join(lost)} (1.8)" if lost else "coherent"
            return {"lost": lost}, f"Squad {squad}: {state}"
        case TemplateQuestion(at, radius):
            touched = [body.id for body in position.under_template(at, radius)]
            text = f"{inches(radius)} template at {at}: touches {', '.join(touched) or 'nothing'}"
            return {"touched": touched}, text
        case LandingQuestion(at, starting_dp, side):
            verdict = can_land(position, at, AircraftSize(starting_dp), side)
            text = f"Landing at {at}: {verdict}"
            return {"legal": verdict.allowed, "rule": None if verdict else verdict.rule}, text
        case PathQuestion(model, goal):
            path = shortest_path(position, bodies[ModelId(str(model))]._replace(type=UnitType.TANK), goal)
            text = f"{model} to {goal}: {inches(length(path)) if path else 'no legal path'}"
            return {"length": round(length(path), 4) if path else None}, text
