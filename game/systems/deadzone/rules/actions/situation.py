"""What its cube means for a model, as the preview of a move shows it."""

from collections.abc import Iterator

from game.engine.marks import Row, Tone
from game.systems.deadzone.rules.actions.shooting import shots_of
from game.systems.deadzone.rules.queries.centre import centre
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.skirmish.rules.state.ids import ModelId
from game.words import and_list


def situation_rows(battle: Battle, model: ModelId) -> Iterator[Row]:
    """Yield rows on a model's level and cover, whether it is on the centre, and who could shoot whom."""
    square = battle.squares[model]
    yield Row("Level", str(battle.level(model)), "D1.2")
    if square in battle.cubes.cover:
        yield Row("In cover", rule="D5.3", tone=Tone.GOOD)
    if square in centre(battle):
        yield Row("On the centre", rule="D8.2", tone=Tone.GOOD)
    if targets := [
        battle.name(shot.target) for shot in shots_of(battle, model, is_free=True) if shot.verdict
    ]:
        yield Row(f"It could Shoot {and_list(targets)}", rule="D5.3", tone=Tone.OWN)
    shots = (
        shot
        for enemy in battle.models_on_board(1 - battle.side_of(model))
        for shot in shots_of(battle, enemy, is_free=True)
    )
    if threats := [shot.name for shot in shots if shot.target == model and shot.verdict]:
        yield Row(f"{and_list(threats)} could Shoot it", rule="D5.3", tone=Tone.WARN)
