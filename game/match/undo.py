"""When an undo needs the players' consent: that is, when it could give one of them an advantage."""

from contextlib import suppress

from game.engine.game import AnyGame, Called, Edited, Game, Step
from game.engine.verdict import IllegalAnswer


def undo_objection(game: AnyGame) -> str:
    """Return why taking back the last input needs both players to agree, or "" if it does not."""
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
    if game.is_hotseat and given.side != game.decision.prompt.side:
        return "It was the other player's decision."
    return ""


def undo_by_agreement(game: AnyGame) -> None:
    """Undo, and leave a line in the log if that is something to which both players had to agree."""
    objection = undo_objection(game)
    game.undo()
    if objection:
        game.note(f"A decision was taken back{' by agreement' if game.is_hotseat else ''}. {objection}")


def _revealed_since(game: AnyGame, steps: list[Step[object]], input_index: int) -> str:
    """Return a sentence on the first secret shown since an input of the first of some steps, or ""."""
    secrets = [event.reveals for step in steps for event in step.events if event.reveals]
    if secrets:
        with suppress(IllegalAnswer):  # as in `Game.undo`, which then takes back the whole step
            before = Game(game.ruleset, game.setup, Step(steps[0].checkpoint, steps[0].inputs[:input_index]))
            del secrets[: sum(bool(event.reveals) for event in before.events)]
    return secrets[0] if secrets else ""
