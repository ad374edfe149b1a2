"""Being knocked into the next cube, a wall or over a drop (D6.4)."""

from game.engine.events import Event
from game.engine.odds import Odds
from game.systems.deadzone.rules.army.forces import Stat
from game.systems.deadzone.rules.drawing import layout
from game.systems.deadzone.rules.effects.damage import Damage
from game.systems.deadzone.rules.queries.dice import DiceTest, dice_test_for
from game.systems.deadzone.rules.queries.passage import is_open, shifted
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import name_of

_DICE_PER_LEVEL = 2  # dice for each level fallen after the first


class Knockback:
    """A knockback pushes a model one cube, which may throw it against a wall or off a drop (D6.4)."""

    def __init__(self, battle: Battle, model: ModelId, direction: tuple[int, int]) -> None:
        self._battle, self._model = battle, model
        cubes, level = battle.cubes, battle.level(model)
        self._destination = destination = shifted(battle.squares[model], direction)
        is_clear = is_open(cubes, battle.squares[model], destination, level)
        self._moves = is_clear and bool(battle.check_room(model, destination))
        self._crash: DiceTest | None = None
        if destination in cubes.levels and not is_clear:
            self._crash = self._crash_test("Hitting the wall", 0)
        elif self._moves and (drop := level - cubes.levels[destination]):
            self._crash = self._crash_test("The fall", _DICE_PER_LEVEL * (drop - 1))
        self._defence = dice_test_for(battle, model, Stat.SURVIVE, "D6.4")

    @property
    def damage_odds(self) -> Odds:
        return Damage(self._battle, self._model).odds(self._crash, self._defence) if self._crash else (1.0,)

    def apply(self, play: Play, by: ModelId) -> None:
        """Move the model if it can move, and roll for any wall or fall."""
        model, name = self._model, self._battle.name(self._model)
        if self._moves:
            play.now, moved = layout.walk(play.now, model, [self._destination])
            play.log(
                Event(
                    f"{name} is knocked into {name_of(self._destination)}", "D6.4", detail=True, effect=moved
                )
            )
        elif not self._crash:
            play.log(Event(f"{name} has nowhere to go, and stays put", "D6.4", detail=True))
        if self._crash:
            stage = f"{name}: {self._crash.who.lower()}"
            if (margin := self._crash.roll(play, stage) - self._defence.roll(play, stage)) > 0:
                Damage(play.now, model).inflict(play, margin, by)

    def _crash_test(self, cause: str, extra_dice: int) -> DiceTest:
        figures = self._battle.figures
        return DiceTest(cause, None, None, figures.crash_needs, "D6.4", base=figures.crash_dice + extra_dice)
