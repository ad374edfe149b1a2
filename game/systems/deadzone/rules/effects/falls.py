"""Being knocked into the next cube, a wall or over a drop (D6.4)."""

from game.engine.events import Event
from game.engine.odds import Odds
from game.systems.deadzone.rules.army.forces import Stat
from game.systems.deadzone.rules.drawing import layout
from game.systems.deadzone.rules.effects.damage import Harm
from game.systems.deadzone.rules.queries.dice import Test, taken_by
from game.systems.deadzone.rules.queries.passage import is_open, shifted
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import name_of

_EACH_LEVEL = 2  # dice for each level fallen after the first


class Knock:
    def __init__(self, battle: Battle, model: ModelId, way: tuple[int, int]) -> None:
        self._battle, self._model, cubes, level = battle, model, battle.cubes, battle.level(model)
        self._to = to = shifted(battle.squares[model], way)
        is_free = is_open(cubes, battle.squares[model], to, level)
        self._moves = is_free and bool(battle.check_room(model, to))
        self._crash: Test | None = None
        if to in cubes.levels and not is_free:
            self._crash = self._attack("Hitting the wall", 0)
        elif self._moves and (drop := level - cubes.levels[to]):
            self._crash = self._attack("The fall", _EACH_LEVEL * (drop - 1))
        self._defence = taken_by(battle, model, Stat.SURVIVE, "D6.4")

    @property
    def damage(self) -> Odds:
        return Harm(self._battle, self._model).odds(self._crash, self._defence) if self._crash else (1.0,)

    def deliver(self, play: Play, by: ModelId) -> None:
        model, name = self._model, self._battle.name(self._model)
        if self._moves:
            play.now, moved = layout.walk(play.now, model, [self._to])
            play.log(Event(f"{name} is knocked into {name_of(self._to)}", "D6.4", detail=True, effect=moved))
        elif not self._crash:
            play.log(Event(f"{name} has nowhere to go, and stays put", "D6.4", detail=True))
        if self._crash:
            stage = f"{name}: {self._crash.who.lower()}"
            if (margin := self._crash.roll(play, stage) - self._defence.roll(play, stage)) > 0:
                Harm(play.now, model).inflict(play, margin, by)

    def _attack(self, cause: str, more: int) -> Test:
        figures = self._battle.figures
        return Test(cause, None, None, figures.crash_needs, "D6.4", base=figures.crash_dice + more)
