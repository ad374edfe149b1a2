"""Goals about what has been done since the step began."""

import shapely

from game.engine.answers import Moves, Shots
from game.engine.placement import PLACE
from game.engine.verdict import Verdict
from game.rules.eggzone import garrisons
from game.rules.eggzone.leg import DROP, UNLOAD
from game.rules.eggzone.targets import name_of
from game.table.measure import inches, length, within
from game.teach.goals.book import GOALS
from game.teach.goals.fire import with_why_no_shot
from game.teach.moment import Moment
from game.teach.phrases import Place
from game.teach.staging import LEARNER

_SLACK = 0.5  # for an end of the ruler that has nothing to snap to


@GOALS.phrase("{place} is shot at[ by {who}]")
def _is_shot_at(moment: Moment, target: Place, shooter: Place | None) -> Verdict:
    battle, volleys = moment.battle, [deed.answer for deed in moment.deeds if isinstance(deed.answer, Shots)]
    shots = [shot for own in volleys for shot in own.shots if not shooter or shot.piece in shooter.models]
    wanted = target.models if target.piece is None else (garrisons.target_id(target.piece),)
    if fired := next((shot for shot in shots if shot.target in wanted), None):
        return Verdict(True, "3.2", f"{battle.name(fired.piece)} fired on {target.name}")
    instead = f", only at {name_of(battle, shots[0].target)}" if shots else ""
    by = f" by {shooter.name}" if shooter else ""
    return with_why_no_shot(
        moment, target, Verdict(False, "3.2", f"Nothing was fired at {target.name}{by}{instead}")
    )


@GOALS.phrase("{who} is moved")
def _is_moved(moment: Moment, who: Place) -> Verdict:
    far = max((length(route.path) for own in _moves(moment, who) for route in own.routes), default=0)
    return Verdict(far > 0, "2.2", f"{who.name}: " + (f"moved {inches(far)}" if far else "never moved"), far)


@GOALS.phrase("{who} is unloaded")
def _is_unloaded(moment: Moment, who: Place) -> Verdict:
    has_stopped = any(own.finish in (UNLOAD, DROP) for own in _moves(moment, who))
    return Verdict(
        has_stopped, "4.4.1", f"{who.name} {'stopped' if has_stopped else 'did not stop'} to unload"
    )


@GOALS.phrase("something is placed")
def _is_placed(moment: Moment) -> Verdict:
    answers = (deed.answer for deed in moment.deeds if deed.side == LEARNER)
    is_placed = any(isinstance(own, Moves) and own.finish == PLACE for own in answers)
    return Verdict(is_placed, "", f"You have placed {'it' if is_placed else 'nothing yourself'}")


@GOALS.phrase("you pick {words}")
def _picks(moment: Moment, words: str) -> Verdict:
    labels = [deed.label for deed in moment.deeds if deed.side == LEARNER and deed.label]
    wanted = [label for label in labels if label.casefold().startswith(words.casefold())]
    text = f"You picked “{(wanted or labels)[-1]}”" if labels else f"You have not picked “{words}”"
    return Verdict(bool(wanted), "", text)


@GOALS.phrase("rule {words} applies")
def _applies(moment: Moment, number: str) -> Verdict:
    cited = [event for event in moment.events if number.upper() in (event.rule, *event.also)]
    told = [
        event.text for event in cited or moment.events[::-1] if event.text and (cited or not event.detail)
    ]
    return Verdict(
        bool(cited),
        number.upper(),
        told[0]
        if cited and told
        else ". ".join([*told[:1], f"Rule {number} {'came' if cited else 'did not come'} into it"]),
    )


@GOALS.phrase("{place} is measured from {place}")
def _is_measured(moment: Moment, end: Place, start: Place) -> Verdict:
    is_done = _joins(moment, True, start, end) or _joins(moment, True, end, start)
    return Verdict(
        is_done, "1.7", f"The ruler {'runs' if is_done else 'must run'} from {start.name} to {end.name}"
    )


@GOALS.phrase("{place} is sighted from {place}")
def _is_sighted(moment: Moment, target: Place, viewer: Place) -> Verdict:
    is_done = _joins(moment, False, viewer, target)
    verb = "looks" if is_done else "must look"
    return Verdict(is_done, "3.2", f"The sight tool {verb} from {viewer.name} to {target.name}")


def _moves(moment: Moment, who: Place) -> list[Moves]:
    moves = (deed.answer for deed in moment.deeds if isinstance(deed.answer, Moves))
    return [own for own in moves if any(route.piece in who.models for route in own.routes)]


def _joins(moment: Moment, is_ruler: bool, start: Place, end: Place) -> bool:
    if (sighting := moment.sighting) is None or sighting.is_ruler != is_ruler:
        return False
    return all(
        within(moment.shape(place).distance(shapely.Point(at)), _SLACK)
        for place, at in ((start, sighting.start), (end, sighting.end))
    )
