"""Why a click on a piece picks nothing, and what could be picked instead."""

from dataclasses import replace

from game.engine.decisions import BACK, Choose
from game.engine.scene import Scene
from game.engine.scene_squads import SceneSquad, squad_by_piece
from game.engine.verdict import Verdict, refused
from game.words import possessive_of, short_list, with_verb


def why_not_picked(decision: Choose, scene: Scene, piece: str) -> Verdict | None:
    """Return why a piece cannot be picked, or None if it can or the decision is not about pieces."""
    prompt, squads = decision.prompt, squad_by_piece(scene)
    allowed = [option for option in decision.options if option.verdict and option.pieces]
    if prompt.picks_who_acts:
        names = [option.label for option in allowed]
    else:
        names = [squads[part].name for option in allowed for part in option.pieces if part in squads]
    advice = f". Pick {short_list(names, 'or')}" if names else ""
    if option := next((option for option in decision.options if piece in option.pieces), None):
        text = option.verdict.text + advice if prompt.picks_who_acts else option.verdict.text
        return None if option.verdict else replace(option.verdict, text=text)
    if piece not in squads or not names:
        return None
    squad = squads[piece]
    if prompt.picks_who_acts:
        return refused(prompt.rule, _why_it_cannot_act(scene, squad, prompt.side) + advice)
    if scene.tokens[piece].active:  # it is the one that is choosing
        return None
    if squad.side == prompt.side and any(option.id == BACK for option in allowed):
        return refused(prompt.rule, _why_it_cannot_act(scene, squad, prompt.side))
    subject = f"That model of {squad.name} is" if squad.name in names else with_verb(squad.name, "is")
    return refused(prompt.rule, f"{subject} not among the choices{advice}")


def _why_it_cannot_act(scene: Scene, squad: SceneSquad, side: int) -> str:
    own = scene.sides[side]
    if squad.side != side:
        owner = scene.sides[squad.side].name
        return with_verb(squad.name, f"belongs to {owner}, and it is {possessive_of(own.name)} pick")
    if scene.is_setting_up:
        return with_verb(squad.name, "is already set up")
    group = next(group for group in own.roster if squad.pieces[0] in group.pieces)
    if group.status == "done" or all(scene.tokens[piece].spent for piece in squad.pieces):
        return with_verb(squad.name, f"has already acted this {scene.turn_word.lower()}")
    if own.acting and own.acting is not group:
        return with_verb(
            squad.name, f"is in {group.title}, which must wait until {own.acting.title} has finished"
        )
    return with_verb(squad.name, "has nothing to do at this point")
