"""Why a click on a piece picks nothing, when the decision has no option for that piece at all."""

from game.engine.decisions import Choose
from game.engine.scene import Scene
from game.engine.scene_squads import SceneSquad, squad_by_piece
from game.engine.verdict import Verdict, refused
from game.words import possessive_of, short_list, with_verb


def why_not_picked(decision: Choose, scene: Scene, piece: str) -> Verdict | None:
    """Return why a piece cannot be picked and what can, or None if the decision is not about pieces."""
    squads = squad_by_piece(scene)
    allowed = [option for option in decision.options if option.verdict and option.pieces]
    if piece not in squads or not allowed:
        return None
    squad, prompt = squads[piece], decision.prompt
    if prompt.picks_who_acts:
        reason, names = _why_it_cannot_act(scene, squad, prompt.side), [option.label for option in allowed]
    elif scene.tokens[piece].active:  # it is the one that is choosing
        return None
    else:
        reason = with_verb(squad.name, "is not among the choices")
        if any(part in option.pieces for option in allowed for part in squad.pieces):
            reason = f"That model of {squad.name} is not among the choices"
        names = [squads[part].name for option in allowed for part in option.pieces if part in squads]
    return refused(prompt.rule, f"{reason}. Pick {short_list(names, 'or')}")


def _why_it_cannot_act(scene: Scene, squad: SceneSquad, side: int) -> str:
    own = scene.sides[side]
    if squad.side != side:
        owner = scene.sides[squad.side].name
        return with_verb(squad.name, f"belongs to {owner}, and it is {possessive_of(own.name)} pick")
    group = next(group for group in own.roster if squad.pieces[0] in group.pieces)
    if group.status == "done" or all(scene.tokens[piece].spent for piece in squad.pieces):
        return with_verb(squad.name, f"has already acted this {scene.turn_word.lower()}")
    if own.acting and own.acting is not group:
        return with_verb(
            squad.name, f"is in {group.title}, which must wait until {own.acting.title} has finished"
        )
    return with_verb(squad.name, "has nothing to do at this point")
