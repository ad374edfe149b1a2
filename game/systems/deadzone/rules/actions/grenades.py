"""Throwing a grenade, and where it lands (D6.1)."""

from functools import cached_property

from game.engine.events import Event
from game.engine.marks import Preview, Report, Row, Tone, percent
from game.engine.odds import Odds, capped
from game.systems.deadzone.rules.actions.area_fire import AreaFire
from game.systems.deadzone.rules.army.forces import Stat
from game.systems.deadzone.rules.drawing import side_view
from game.systems.deadzone.rules.effects.blast import Blast, roll_direction
from game.systems.deadzone.rules.queries.dice import Bonus, Test, taken_by
from game.systems.deadzone.rules.queries.passage import is_open, shifted
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.prompts import PromptKind
from game.systems.deadzone.rules.state.state import Action
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import Square, name_of

_ON_TARGET = 1  # D6.3


class Throw(AreaFire):
    action, rule = Action.THROW, "D6.1"
    prompt_kind = PromptKind.THROW_CUBE

    @property
    def range(self) -> int:
        return self.battle.figures.throw_range

    @property
    def victims(self) -> list[ModelId]:
        return list(self.blast(self.battle, self.square).victims)

    @cached_property
    def aim(self) -> Test:
        return taken_by(self.battle, self.model, Stat.SHOOT, "D6.1")

    @property
    def accuracy(self) -> Odds:
        """Of the successes, up to as many as put it on target."""
        return capped(self.aim.odds, self.battle.figures.on_target)

    def blast(self, battle: Battle, landing: Square, is_on_target: bool = True) -> Blast:
        figures, bonus = battle.figures, (Bonus("On target", _ON_TARGET, "D6.3"),) * is_on_target
        return Blast(
            battle,
            landing,
            Test("The blast", None, None, figures.frag_needs, "D6.3", bonus, figures.frag_dice),
            self.model,
        )

    def preview(self) -> Preview:
        blast = self.blast(self.battle, self.square)
        rows = (
            *self._sighting(),
            *self.aim.rows(),
            Row("On target. If not, it scatters", percent(self.accuracy[-1]), "D6.1", tone=Tone.OWN),
            *blast.rows(),
        )
        view = side_view.of_blast(self.battle, self.start, self.square, blast.notes())
        summary = f"{self.cost} Shown as if on target."
        return Preview((*blast.marks(), self._line()), Report(self.label, summary, rows, (), view))

    async def do(self, play: Play) -> None:
        cubes, landing, thrown = self.battle.cubes, self.square, play.now.state.thrown
        self._open_fire(play, "throws a grenade")
        play.now = play.now.replace(thrown=thrown | {self.model: thrown.get(self.model, 0) + 1})
        scatters = max(self.battle.figures.on_target - self.aim.roll(play, "Throw", clears=True), 0)
        for _ in range(scatters):
            onward = shifted(landing, roll_direction(play, "The grenade scatters", "D6.1"))
            if is_open(cubes, landing, onward, cubes.levels[landing]):
                landing = onward
            else:
                play.log(Event(f"It is stopped, and stays in {name_of(landing)}", "D6.1", detail=True))
        self.blast(play.now, landing, is_on_target=not scatters).explode(play, clears=False)
