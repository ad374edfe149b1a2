"""Throwing a grenade, and where it lands (D6.1)."""

from functools import cached_property

from game.engine.events import Event, WeaponKind
from game.engine.marks import Preview, Report, Row, Tone, percent
from game.engine.odds import Odds, cap_odds
from game.systems.deadzone.rules.actions.area_fire import AreaFire
from game.systems.deadzone.rules.army.forces import Stat
from game.systems.deadzone.rules.drawing import side_view
from game.systems.deadzone.rules.effects.blast import Blast, roll_direction
from game.systems.deadzone.rules.queries.dice import Bonus, DiceTest, dice_test_for
from game.systems.deadzone.rules.queries.passage import is_open, shifted
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.prompts import PromptKind
from game.systems.deadzone.rules.state.state import Action
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import Square, name_of

_ON_TARGET_DICE = 1  # extra dice for a blast that lands on target (D6.3)


class ThrowGrenade(AreaFire):
    """A throw sends a grenade at a cube. It may scatter before it explodes (D6.1)."""

    kind, rule = Action.THROW, "D6.1"
    prompt_kind = PromptKind.THROW_CUBE

    @property
    def range(self) -> int:
        return self.battle.figures.throw_range

    @property
    def victims(self) -> list[ModelId]:
        return list(self.blast(self.battle, self.square).victims)

    @cached_property
    def aim(self) -> DiceTest:
        """The Shoot test that decides whether the grenade scatters."""
        return dice_test_for(self.battle, self.model, Stat.SHOOT, "D6.1")

    @property
    def accuracy(self) -> Odds:
        """The chance of each number of successes. The last entry is the chance of landing on target."""
        return cap_odds(self.aim.odds, self.battle.figures.on_target)

    def blast(self, battle: Battle, landing: Square, is_on_target: bool = True) -> Blast:
        """Return the blast that the grenade would make if it landed in a square."""
        figures = battle.figures
        bonus = (Bonus("On target", _ON_TARGET_DICE, "D6.3"),) if is_on_target else ()
        return Blast(
            battle,
            landing,
            DiceTest("The blast", None, None, figures.frag_needs, "D6.3", bonus, figures.frag_dice),
            self.model,
        )

    def preview(self) -> Preview:
        blast = self.blast(self.battle, self.square)
        rows = (
            *self._sight_rows(),
            *self.aim.rows(),
            Row("On target. If not, it scatters", percent(self.accuracy[-1]), "D6.1", tone=Tone.OWN),
            *blast.rows(),
        )
        view = side_view.of_blast(self.battle, self.start, self.square, blast.cases)
        summary = f"{self.cost_text} Shown as if on target."
        return Preview((*blast.marks(), self._arrow()), Report(self.label, summary, rows, (), view))

    async def do(self, play: Play) -> None:
        cubes, landing, thrown = self.battle.cubes, self.square, play.now.state.thrown
        self._log_attack(play, "throws a grenade", WeaponKind.ARTILLERY)
        play.now = play.now.replace(thrown=thrown | {self.model: thrown.get(self.model, 0) + 1})
        scatters = max(self.battle.figures.on_target - self.aim.roll(play, "Throw", clears=True), 0)
        for _ in range(scatters):
            onward = shifted(landing, roll_direction(play, "The grenade scatters", "D6.1"))
            if is_open(cubes, landing, onward, cubes.levels[landing]):
                landing = onward
            else:
                play.log(Event(f"It is stopped, and stays in {name_of(landing)}", "D6.1", detail=True))
        self.blast(play.now, landing, is_on_target=not scatters).explode(play, clears=False)
