"""What attacks at a cube have in common (D5.2). Each is declared, and then given its cube."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property

from game.engine.decisions import BACK, Option, Prompt
from game.engine.events import Event, WeaponKind
from game.engine.marks import Preview, Report, Row, Stroke, Tone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.deadzone.rules.actions.action import ModelAction
from game.systems.deadzone.rules.actions.menu import ActionMenu
from game.systems.deadzone.rules.drawing import layout
from game.systems.deadzone.rules.queries import sight
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.prompts import PromptKind
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import Square, centre_of, name_of


class AreaFire(ModelAction):
    """Area fire is an attack at a cube rather than at a model: Blaze Away, or a grenade (D5.2)."""

    square: Square
    rule: str
    prompt_kind: PromptKind  # asks for its cube. The value is also the id of the option that declares it

    def __init__(self, battle: Battle, model: ModelId, square: Square) -> None:
        super().__init__(battle, model)
        self.square, self.id = square, f"at {name_of(square)}"
        self.label = f"{self.kind} at {name_of(square)}"

    @property
    @abstractmethod
    def range(self) -> int: ...

    @property
    @abstractmethod
    def victims(self) -> list[ModelId]: ...

    @property
    def rough_value(self) -> int:
        """A score for ordering cubes: the points of enemies in reach, less twice those of friends.

        Models in the cube that is aimed at count double.
        """
        battle, total = self.battle, 0
        for victim in self.victims:
            points = battle.profile(victim).points
            if battle.squares[victim] == self.square:
                points *= 2
            total += -2 * points if battle.side_of(victim) == self.side else points
        return total

    @property
    def is_promising(self) -> bool:
        return self.rough_value > 0

    def check(self) -> Verdict:
        if self.square == self.start:
            return refused(self.rule, "Not at its own cube")
        return sight.check_range_and_sight(
            self.battle.cubes, self.start, self.square, self.range, is_area=True
        )

    @property
    def sees_only_floor_edge(self) -> bool:
        """Whether the cube is out of plain sight, so that the attack needs the edge of its floor (D5.2)."""
        return sight.obstacle(self.battle.cubes, self.start, self.square) is not None

    def _sight_rows(self) -> Iterator[Row]:
        if self.sees_only_floor_edge:
            yield Row("It sees the edge of that floor, which is enough", rule="D5.2")

    def _arrow(self) -> Stroke:
        return Stroke(
            (layout.place_of(self.battle, self.model), centre_of(self.square)), Tone.OWN, is_arrow=True
        )

    def _log_attack(self, play: Play, verb: str, kind: WeaponKind) -> None:
        also = ("D5.2",) if self.sees_only_floor_edge else ()
        play.log(
            Event(
                f"{self.name} {verb} at {name_of(self.square)}",
                self.rule,
                self.side,
                also=also,
                effect=layout.attack_on_cube(self.battle, self.model, self.square, kind),
            )
        )


class Declaration(ModelAction):
    """A declaration is the button for an area attack. Picking it asks which cube to attack."""

    def __init__(self, battle: Battle, model: ModelId, attack_type: type[AreaFire]) -> None:
        super().__init__(battle, model)
        self.kind, self._attack_type = attack_type.kind, attack_type
        self.id, self.label = attack_type.prompt_kind.value, str(attack_type.kind)

    @cached_property
    def attacks(self) -> list[AreaFire]:
        """The attack at each square of the board, allowed or not."""
        return [self._attack_type(self.battle, self.model, square) for square in self.battle.cubes.squares]

    def check(self) -> Verdict:
        if any(attack.verdict for attack in self.attacks):
            return ALLOWED
        return refused(self._attack_type.rule, f"{self.name} has nothing that it can {self.kind} at")

    def preview(self) -> Preview:
        return Preview((), Report(self.label, "Next, click a cube to see what it would do."))

    async def do(self, play: Play) -> None:
        title, hint = f"pick the cube to {self.kind} at", "Click one for its odds, and again to confirm."
        prompt = Prompt(self._attack_type.prompt_kind, self.side, title, hint, subject=self.model)
        attacks = sorted(self.attacks, key=lambda attack: -attack.rough_value if attack.verdict else 0)
        if attack := await ActionMenu(
            self.battle, prompt, attacks, Option(BACK, "Back to its actions")
        ).pick():
            await attack.take(play)

    async def take(self, play: Play) -> None:
        """Ask for the cube. The declaration costs nothing: the attack that is picked is charged."""
        await self.do(play)
