"""What an undo takes back, and when it needs consent: that is, when it could give a player an advantage."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from game.engine.answers import Faces
from game.engine.decisions import Decision
from game.engine.events import Event, Fired, HeadlineKind, Landed, Moved, Removed, WeaponKind
from game.engine.game import Answered, AnyGame, Called, Edited, Game, Input, Step
from game.engine.scene import Scene
from game.engine.scene_squads import squad_by_piece
from game.engine.verdict import IllegalAnswer
from game.match.answer_preview import option_for
from game.words import and_list, is_plural, plural_verb, possessive_of, short_list

_MOST_CLAUSES = 4


def undo_words(game: AnyGame) -> str:
    """Return what an undo would take back, such as "Sabres move and fire", or "" if there is nothing.

    It tells only of what both players have seen. It plays a step again, so it is too slow for every frame.
    """
    if (last := game.find_undo_point()) is None:
        return ""
    steps = game.steps[last[0] :]
    given = steps[0].inputs[last[1]]
    try:
        before = _game_before(game, steps[0], last[1])
    except IllegalAnswer:  # as in `Game.undo`, which then takes back the whole step
        before = _game_before(game, steps[0], 0)
    events = [event for step in steps for event in step.events if not event.is_note][len(before.events) :]
    deeds = _deeds_in(events, before.scene)
    clauses = [clause for _, clause in deeds]
    is_told = (
        isinstance(given, Answered)
        and not isinstance(given.answer, Faces)
        and any(side == given.side for side, _ in deeds)
    )
    if not is_told:
        clauses.insert(0, _input_words(given, before, events, game.decision))
    if len(clauses) > _MOST_CLAUSES:
        clauses[_MOST_CLAUSES - 1 :] = ["and all that has happened since"]
    return "; ".join(clauses)


def undo_objection(game: AnyGame, asker: int | None = None) -> str:
    """Return why taking back the last input needs both players to agree, or "" if it does not.

    `asker` is the side that has the window, if that is not the one whose decision is pending.
    """
    if (last := game.find_undo_point()) is None:
        return ""
    step_index, input_index = last
    steps = game.steps[step_index:]
    given = steps[0].inputs[input_index]
    if game.decision is None or isinstance(given, Called):
        shows_hands = game.is_played_out and any(side.hand is not None for side in game.scene.sides)
        return "It ended the game, and the replay shows the hands." if shows_hands else "It ended the game."
    if secret := _revealed_since(game, steps, input_index):
        return secret
    if given.drawn != game.dice.drawn:
        return "Dice have been rolled or cards drawn since."
    if isinstance(given, Edited):
        return "It was the referee's doing."
    if not game.is_hotseat:
        return ""
    asker = game.decision.prompt.side if asker is None else asker
    if given.side != asker:
        return "It was the other player's decision."
    since = [later for step in steps for later in step.inputs][input_index:]
    if any(isinstance(later, Answered) and later.side != asker and not later.by_order for later in since):
        return "The other player has chosen not to react to it."
    return ""


def undo_by_agreement(game: AnyGame, asker: int | None = None) -> None:
    """Undo, and leave a line in the log if that is something to which both players had to agree."""
    objection = undo_objection(game, asker)
    game.undo()
    if objection:
        game.note(f"A decision was taken back{' by agreement' if game.is_hotseat else ''}. {objection}")


def _revealed_since(game: AnyGame, steps: list[Step[object]], input_index: int) -> str:
    """Return a sentence on the first secret shown since an input of the first of some steps, or ""."""
    secrets = [event.reveals for step in steps for event in step.events if event.reveals]
    if secrets:
        with suppress(IllegalAnswer):  # as in `Game.undo`, which then takes back the whole step
            before = _game_before(game, steps[0], input_index)
            del secrets[: sum(bool(event.reveals) for event in before.events)]
    return secrets[0] if secrets else ""


def _game_before(game: AnyGame, step: Step[object], input_index: int) -> AnyGame:
    """Return a game with no history, which stands just before one of a step's inputs."""
    return Game(game.ruleset, game.setup, Step(step.checkpoint, step.inputs[:input_index]))


def _input_words(
    given: Input, before: AnyGame, events: Sequence[Event], pending: Decision[Any] | None
) -> str:
    """Return words for an input that moved and fired nothing.

    A card is never named, and nor is a choice that may be a secret from whoever has the `pending` decision.
    """
    if not isinstance(given, Answered):
        return next((event.text for event in events if event.text), "the referee’s change")
    if isinstance(given.answer, Faces):
        return "the dice that were typed in"
    whose = possessive_of(before.scene.sides[given.side].name)
    if before.decision is None or before.decision.prompt.key != given.decision:
        return f"{whose} last decision"
    option, prompt = option_for(given.answer, before.decision), before.decision.prompt
    if option and option.card:
        return f"{whose} choice of a card"
    is_own = pending is not None and pending.prompt.side == given.side
    if option is None or not (is_own or option.is_pass or prompt.picks_who_acts):
        return f"{whose} answer to “{prompt.title}”"
    actor = next(
        (
            squad.name
            for piece, squad in squad_by_piece(before.scene).items()
            if squad.side == given.side and before.scene.tokens[piece].active
        ),
        "",
    )
    return f"“{option.label}” for {actor}" if actor else f"{whose} choice of “{option.label}”"


def _deeds_in(events: Sequence[Event], scene: Scene) -> list[tuple[int | None, str]]:
    """Return a clause on what each squad did and on each card that was played, with the side concerned."""
    squads = squad_by_piece(scene)
    verbs: dict[tuple[int | None, str], list[str]] = {}  # by the side and the name of whoever did them
    cards: list[tuple[int | None, str]] = []
    for event in events:
        if (headline := event.headline) and headline.kind is HeadlineKind.CARD:
            cards.append((headline.side, headline.title))
        for piece, verb in _verbs_of(event):
            if squad := squads.get(piece):
                verbs.setdefault((squad.side, squad.name), []).append(
                    "is set up" if scene.is_setting_up else verb
                )
    alike: dict[tuple[int | None, tuple[str, ...]], list[str]] = {}  # the names of those who did the same
    for (side, name), done in verbs.items():
        alike.setdefault((side, tuple(dict.fromkeys(done))), []).append(name)
    return cards + [(side, _clause(names, done)) for (side, done), names in alike.items()]


def _verbs_of(event: Event) -> Iterator[tuple[str, str]]:
    """Yield each piece that does something in an event, with a verb for that."""
    match event.effect:
        case Moved(routes, is_flying):
            yield from ((route.piece, "flies" if is_flying else "moves") for route in routes)
        case Landed(pieces, is_take_off):
            yield from ((piece, "lifts off" if is_take_off else "lands") for piece in pieces)
        case Fired(shooters=shooters, weapon=weapon):
            yield from ((piece, "fights" if weapon is WeaponKind.MELEE else "fires") for piece in shooters)
        case Removed(routes=routes):
            yield from ((route.piece, "goes inside") for route in routes)


def _clause(names: Sequence[str], verbs: Sequence[str]) -> str:
    agreeing = map(plural_verb, verbs) if len(names) > 1 or is_plural(names[0]) else verbs
    return f"{short_list(names)} {and_list(agreeing)}"
