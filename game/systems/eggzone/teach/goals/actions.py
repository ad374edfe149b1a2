"""Goals about what has been done since the step began."""

from game.engine.verdict import Verdict
from game.systems.eggzone.rules.queries.movement.endings import Drop, Unload, ending_of
from game.systems.eggzone.rules.queries.shooting.targets import name_of
from game.systems.eggzone.rules.state.ids import ModelId, as_target_id, garrison_target
from game.systems.eggzone.teach.goals.phrasebook import GOALS
from game.systems.eggzone.teach.goals.shooting import with_reason_for_no_shot
from game.systems.eggzone.teach.moment import EggZoneMoment
from game.teach.phrases import Place


@GOALS.phrase("{place} is shot at[ by {who}]")
def _is_shot_at(moment: EggZoneMoment, target: Place, shooter: Place | None) -> Verdict:
    battle, shots = moment.battle, moment.shots(shooter)
    wanted = target.models if target.piece is None else (garrison_target(target.piece),)
    if fired := next((shot for shot in shots if shot.target in wanted), None):
        return Verdict(True, "3.2", f"{battle.name(ModelId(fired.piece))} fired on {target.name}")
    instead = f", only at {name_of(battle, as_target_id(shots[0].target))}" if shots else ""
    by = f" by {shooter.name}" if shooter else ""
    return with_reason_for_no_shot(
        moment, target, Verdict(False, "3.2", f"Nothing was fired at {target.name}{by}{instead}")
    )


@GOALS.phrase("{who} is unloaded")
def _is_unloaded(moment: EggZoneMoment, who: Place) -> Verdict:
    has_stopped = any(ending_of(move.finish) in (Unload(), Drop()) for move in moment.moves(who))
    return Verdict(
        has_stopped, "4.4.1", f"{who.name} {'stopped' if has_stopped else 'did not stop'} to unload"
    )
