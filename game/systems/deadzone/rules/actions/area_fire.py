"""What attacks at a cube have in common (D5.2). Each is declared, and then given its cube."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property

from game.engine.decisions import BACK, Option, Prompt
from game.engine.events import Event
from game.engine.marks import Preview, Report, Row, Stroke, Tone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.deadzone.rules.actions.action import Deed
from game.systems.deadzone.rules.actions.menu import Menu
from game.systems.deadzone.rules.drawing import layout
from game.systems.deadzone.rules.queries import sight
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.prompts import PromptKind
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import Square, centre_of, name_of


class AreaFire(Deed):
    square: Square
    rule: str
    prompt_kind: PromptKind  # asks for its cube. The value is also the id of the option that declares it

    def __init__(self, battle: Battle, model: ModelId, square: Square) -> None:
        super().__init__(battle, model)
        self.square, self.id = square, f"at {name_of(square)}"
        self.label = f"{self.action} at {name_of(square)}"

    @property
    @abstractmethod
    def range(self) -> int: ...

    @property
    @abstractmethod
    def victims(self) -> list[ModelId]: ...

    @property
    def merit(self) -> int:
        """The points of the enemies in reach, less those of the friends. The cube aimed at counts double."""
        battle = self.battle
        return sum(
            battle.profile(own).points
            * (1 + (battle.squares[own] == self.square))
            * (-2 if battle.side_of(own) == self.side else 1)
            for own in self.victims
        )

    @property
    def is_promising(self) -> bool:
        return self.merit > 0

    def check(self) -> Verdict:
        if self.square == self.start:
            return refused(self.rule, "Not at its own cube")
        return sight.check_reach(self.battle.cubes, self.start, self.square, self.range, is_area=True)

    @property
    def is_by_the_edge(self) -> bool:
        """D5.2"""
        return sight.obstacle(self.battle.cubes, self.start, self.square) is not None

    def _sighting(self) -> Iterator[Row]:
        yield from [Row("It sees the edge of that floor, which is enough", rule="D5.2")] * self.is_by_the_edge

    def _line(self) -> Stroke:
        return Stroke(
            (layout.place_of(self.battle, self.model), centre_of(self.square)), Tone.OWN, is_arrow=True
        )

    def _open_fire(self, play: Play, deed: str) -> None:
        tracer = layout.tracer(self.battle, self.model, centre_of(self.square))
        also = ("D5.2",) * self.is_by_the_edge
        play.log(
            Event(
                f"{self.name} {deed} at {name_of(self.square)}",
                self.rule,
                self.side,
                also=also,
                effect=tracer,
            )
        )


class Declaration(Deed):
    """The button for an area attack."""

    def __init__(self, battle: Battle, model: ModelId, kind: type[AreaFire]) -> None:
        super().__init__(battle, model)
        self.action, self._kind = kind.action, kind
        self.id, self.label = kind.prompt_kind.value, str(kind.action)

    @cached_property
    def attacks(self) -> list[AreaFire]:
        return [self._kind(self.battle, self.model, square) for square in self.battle.cubes.squares]

    def check(self) -> Verdict:
        if any(attack.verdict for attack in self.attacks):
            return ALLOWED
        return refused(self._kind.rule, f"{self.name} has nothing that it can {self.action} at")

    def preview(self) -> Preview:
        return Preview((), Report(self.label, "Next, point at a cube to see what it would do, and click."))

    async def do(self, play: Play) -> None:
        title, hint = f"pick the cube to {self.action} at", "Point at one for its odds, and click."
        prompt = Prompt(self._kind.prompt_kind, self.side, title, hint, subject=self.model)
        attacks = sorted(self.attacks, key=lambda attack: -attack.merit if attack.verdict else 0)
        if attack := await Menu(self.battle, prompt, attacks, Option(BACK, "Back")).pick():
            await attack.take(play)

    async def take(self, play: Play) -> None:
        """It costs nothing until the cube is picked."""
        await self.do(play)
