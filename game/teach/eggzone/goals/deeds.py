"""Goals about what has been done since the step began."""

from game.engine.verdict import Verdict
from game.rules.eggzone import garrisons
from game.rules.eggzone.leg import DROP, UNLOAD
from game.rules.eggzone.targets import name_of
from game.teach.eggzone.goals.book import GOALS
from game.teach.eggzone.goals.fire import with_why_no_shot
from game.teach.eggzone.moment import Moment
from game.teach.phrases import Place


@GOALS.phrase("{place} is shot at[ by {who}]")
def _is_shot_at(moment: Moment, target: Place, shooter: Place | None) -> Verdict:
    battle, shots = moment.battle, moment.shots(shooter)
    wanted = target.models if target.piece is None else (garrisons.target_id(target.piece),)
    if fired := next((shot for shot in shots if shot.target in wanted), None):
        return Verdict(True, "3.2", f"{battle.name(fired.piece)} fired on {target.name}")
    instead = f", only at {name_of(battle, shots[0].target)}" if shots else ""
    by = f" by {shooter.name}" if shooter else ""
    return with_why_no_shot(
        moment, target, Verdict(False, "3.2", f"Nothing was fired at {target.name}{by}{instead}")
    )


@GOALS.phrase("{who} is unloaded")
def _is_unloaded(moment: Moment, who: Place) -> Verdict:
    has_stopped = any(own.finish in (UNLOAD, DROP) for own in moment.moves(who))
    return Verdict(
        has_stopped, "4.4.1", f"{who.name} {'stopped' if has_stopped else 'did not stop'} to unload"
    )
