"""Setting a squad up before turn 1, on the ground or in a garrison.

Infiltration (2.1) and the field set-up's deployment (F6.2) both use it.
"""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Moves, Pick
from game.engine.decisions import Choose, Option, Prompt
from game.engine.marks import Tone, Zone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.decisions.placement import PlacementDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.infantry.entering import has_room
from game.systems.eggzone.rules.queries.movement.coherency import coherency_of
from game.systems.eggzone.rules.queries.movement.placement import PlacementArea, standing_room
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.steps.infantry import entering
from game.systems.eggzone.rules.steps.placement import place_models
from game.systems.eggzone.rules.steps.play import Play
from game.table.measure import Point, linked_groups

_GARRISON_OPTION = "garrison"


class StartingPlaces:
    """The places where one squad may be set up before turn 1.

    Await the result of `decision`, and pass the answer to `carry_out`.
    """

    def __init__(
        self, battle: Battle, squad: SquadId, zone: Shape, zone_garrisons: Sequence[int], refusal: Verdict
    ) -> None:
        """Work out the legal places.

        `zone` is where the bases' centres may be, and `zone_garrisons` are the garrisons that count as in it.
        `refusal` is the verdict for a base that is anywhere else.
        """
        self._battle, self._squad, self._models = battle, squad, battle.members(squad)
        unit = battle.squads[squad].unit
        self._garrisons = [i for i in zone_garrisons if unit.is_infantry and has_room(battle, squad, i)]
        # Infantry that stand in an area garrison would be inside it, and that is a separate option.
        areas = shapely.union_all(
            [battle.terrain.shapes[i] for i in garrisons.all_garrisons(battle) if unit.is_infantry]
        )
        region = standing_room(battle, self._models[0], zone)
        self._ground = PlacementArea(
            region.difference(areas) if areas else region, refusal, together=self._check_coherency
        )

    def decision(
        self, prompt: Prompt, options: Sequence[Option] = (), toward: Point | None = None
    ) -> PlacementDecision:
        """Return the decision of where to set up, with any extra options, proposing places near `toward`."""
        table = self._battle.setup.table
        if self._garrisons:
            options = [Option(_GARRISON_OPTION, "Set up in a garrison"), *options]
        toward = toward or (table.width / 2, table.height / 2)
        return PlacementDecision(
            self._battle, prompt, self._models, self._ground, "Set up here", options, toward
        )

    async def carry_out(self, play: Play, answer: Moves | Pick) -> None:
        """Put the models in the chosen places or, if the answer is a `Pick`, ask for a garrison."""
        battle, squad, shapes = self._battle, self._squad, self._battle.terrain.shapes
        name, side = battle.squad_name(squad), battle.squads[squad].side
        prompt = Prompt(
            PromptKind.STARTING_GARRISON,
            side,
            f"choose a garrison for {name}",
            "Click it on the table, and again to confirm.",
            is_listed=True,
            subject=squad,
        )
        if isinstance(answer, Moves):
            place_models(play, self.decision(prompt).snapped(answer))
            return
        by_id = {str(i): i for i in self._garrisons}
        choices = [
            Option(option_id, garrisons.title(battle, i), marks=(Zone(shapes[i], Tone.GOOD),), area=shapes[i])
            for option_id, i in by_id.items()
        ]
        chosen = await Choose(
            prompt, choices, [Zone(shapes[i], Tone.OWN, filled=False) for i in self._garrisons]
        )
        await entering.occupy_garrison(play, squad, by_id[chosen.option])

    def _check_coherency(self, places: list[Point]) -> Verdict:
        is_coherent = len(linked_groups(places, coherency_of(self._battle, self._squad))) == 1
        return ALLOWED if is_coherent else refused("1.8", "The squad must be set up in coherency")
