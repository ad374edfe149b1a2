"""Reaction fire against aircraft (5.5), and by flame weapons against infantry (12.6)."""

import math
from collections.abc import Awaitable, Callable, Sequence

from game.engine.answers import Route, Shot, Shots
from game.engine.events import Event, Moved
from game.systems.eggzone.rules.army.units import UnitType
from game.systems.eggzone.rules.decisions.reaction_fire import ReactionFireDecision
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.queries.shooting.targeting import Aim, aims
from game.systems.eggzone.rules.state.ids import ModelId, model_of, weapon_fired
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.shooting.resolution import fire
from game.table.measure import heading, subpath


class ReactionFire:
    """The reaction fire against one move.

    Call `declare` once, for the defender to choose every shot and the point of the move at which it is fired.
    Then `run` moves the models from one such point to the next, and fires. `travelled` is how many inches of
    their routes they have covered.
    """

    def __init__(
        self, play: Play, routes: Sequence[Route], resolve_losses: Callable[[Play], Awaitable[None]]
    ) -> None:
        self.travelled = 0.0
        self._play, self._routes, self._resolve_losses = play, routes, resolve_losses
        self._shots: list[Shot] = []

    async def declare(self, lands: bool = False) -> None:
        """Ask the defender for its shots, if it has any. `lands` says that the move ends in a landing."""
        battle = self._play.now
        if not self._routes:
            return
        squad = battle.models[model_of(self._routes[0])].squad
        if weapons := reacting_weapons(battle, squad):
            reaction = ReactionFireDecision(battle, self._routes, weapons, lands)
            if reaction.has_shot() and isinstance(answer := await reaction, Shots):
                self._shots = list(answer.shots)

    async def run(self, until: float = math.inf) -> None:
        """Fire the declared shots in order, as far as `until` inches along the routes."""
        play = self._play
        for along in sorted({shot.along for shot in self._shots if shot.along <= until}):
            due = [shot for shot in self._shots if shot.along == along]
            self._shots = [shot for shot in self._shots if shot.along > along]
            if not (movers := self.advance(along)):
                return
            # Only a crash can affect the later shots. Other losses are resolved once the move is over, so
            # that no model is left part of the way along its route.
            can_crash = play.now.unit(movers[0]).type is UnitType.AIRCRAFT
            self._fire_shots(due)
            if can_crash:
                await self._resolve_losses(play)

    def advance(self, along: float) -> list[ModelId]:
        """Move the surviving models to `along` inches along their routes, and return them."""
        play, steps = self._play, []
        for route in self._routes:
            model = model_of(route)
            if play.now.is_alive(model):
                part = subpath(route.path, self.travelled, along)
                steps.append(Route(model, part, heading(part, route.facing)))
                play.now = play.now.with_model(
                    model,
                    at=part[-1],
                    facing=steps[-1].facing,
                    flying=play.now.unit(model).is_aircraft,
                    aboard=None,
                    inside=None,
                    away_from_wall=False,
                )
        if steps:
            play.log(Event("", effect=Moved(tuple(steps), play.now.models[model_of(steps[0])].flying)))
            self.travelled = along
        return [model_of(step) for step in steps]

    def _fire_shots(self, shots: list[Shot]) -> None:
        """Fire some shots. One whose shooter or target has been destroyed is skipped, and not used up."""
        battle = self._play.now
        aimed: list[Aim] = []
        for shot in shots:
            weapon, mover = weapon_fired(shot), ModelId(shot.target)
            if battle.is_on_table(weapon[0]) and battle.is_on_table(mover):
                aimed += aims(battle, weapon, [battle.body(mover)], reaction=True)
        fire(self._play, [aim for aim in aimed if aim.verdict], "reacts")


async def cross_under_fire(play: Play, routes: Sequence[Route]) -> None:
    """Let Flame react to infantry on routes that are not measured, such as into a garrison (12.6).

    A base that is destroyed stays where it was hit. The rest are left where they set out from, for the caller
    to put in their new places. The caller also resolves the losses.
    """
    battle = play.now
    if not routes:
        return
    weapons = reacting_weapons(battle, battle.models[model_of(routes[0])].squad)
    if not weapons or not (reaction := ReactionFireDecision(battle, routes, weapons)).has_shot():
        return
    if not isinstance(answer := await reaction, Shots):
        return
    volley = reaction.aims_for(answer)
    targets = {aim.sightline.target.id: aim.sightline.target for aim in volley if aim.sightline}
    for model, body in targets.items():
        inside = battle.models[model].inside
        stays_inside = inside in battle.position.areas_containing(body)
        play.now = play.now.with_model(
            model, at=body.at, aboard=None, inside=inside if stays_inside else None, away_from_wall=False
        )
    fire(play, volley, "reacts")
    for model in filter(play.now.is_alive, targets):
        was = battle.models[model]
        play.now = play.now.with_model(
            model, at=was.at, aboard=was.aboard, inside=was.inside, away_from_wall=was.away_from_wall
        )
