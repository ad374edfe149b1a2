"""Setting a squad up on the table before the battle: on some ground, or in a garrison there."""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Moves, Pick
from game.engine.decisions import Choose, Option, Prompt
from game.engine.marks import Tone, Zone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.decisions.placement import Placement
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.infantry.doors import has_room
from game.systems.eggzone.rules.queries.movement.placement import Ground, standing_room
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.steps.infantry import doors
from game.systems.eggzone.rules.steps.placement import set_down
from game.systems.eggzone.rules.steps.play import Play
from game.table.measure import Point, chains

_GARRISON = "garrison"


class LineUp:
    def __init__(
        self, battle: Battle, squad: SquadId, zone: Shape, nests: Sequence[int], refusal: Verdict
    ) -> None:
        """`zone` is where the bases' centres may be, and `nests` are the garrisons that count as in it."""
        self._battle, self._squad, self._models = battle, squad, battle.members(squad)
        self._unit = unit = battle.squads[squad].unit
        self._nests = [i for i in nests if unit.is_infantry and has_room(battle, squad, i)]
        # Infantry in an area are in its garrison, which is a choice of its own.
        areas = shapely.union_all(
            [battle.terrain.shapes[i] for i in garrisons.every(battle) if unit.is_infantry]
        )
        region = standing_room(battle, self._models[0], zone)
        self._ground = Ground(region.difference(areas) if areas else region, refusal, together=self._together)

    def order(self, prompt: Prompt, options: Sequence[Option] = (), toward: Point | None = None) -> Placement:
        table = self._battle.setup.table
        options = [*[Option(_GARRISON, "Set up in a garrison")] * bool(self._nests), *options]
        toward = toward or (table.width / 2, table.height / 2)
        return Placement(self._battle, prompt, self._models, self._ground, "Set up here", options, toward)

    async def carry_out(self, play: Play, answer: Moves | Pick) -> None:
        """The places, or else the choice of a garrison."""
        battle, squad, shapes = self._battle, self._squad, self._battle.terrain.shapes
        name, side = battle.squad_name(squad), battle.squads[squad].side
        prompt = Prompt(
            PromptKind.STARTING_GARRISON,
            side,
            f"choose a garrison for {name}",
            "Click it on the table.",
            is_listed=True,
            subject=squad,
        )
        if isinstance(answer, Moves):
            set_down(play, self.order(prompt).snapped(answer))
            return
        by_id = {str(i): i for i in self._nests}
        choices = [
            Option(option_id, garrisons.title(battle, i), marks=(Zone(shapes[i], Tone.GOOD),), area=shapes[i])
            for option_id, i in by_id.items()
        ]
        nest = await Choose(prompt, choices, [Zone(shapes[i], Tone.OWN, filled=False) for i in self._nests])
        await doors.take_up(play, squad, by_id[nest.option])

    def _together(self, places: list[Point]) -> Verdict:
        is_whole = len(chains(places, self._unit.traits.link)) == 1
        return ALLOWED if is_whole else refused("1.8", "The squad must be set up in coherency")
