"""The losses that only this game has: mortal wounds, fleeing and the hungry stars (Z5.6, Z7.4, Z9.2)."""

from game.engine.events import Dealt, Event, Stakes
from game.engine.scene import Hazard
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.steps import casualties
from game.systems.skirmish.rules.steps.casualties import log_if_destroyed, remove_model
from game.systems.zone_mortalis.rules.army.attack import D3
from game.systems.zone_mortalis.rules.queries.hungry_stars import highest_roll_to_hold_on
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.systems.zone_mortalis.rules.steps.rolls import roll_amounts
from game.words import count_of, with_verb


class BoardingCasualties(casualties.Casualties[Battle]):
    """Applies one unit's losses from one cause, including the causes that only Zone Mortalis has."""

    async def take_d3_mortal_wounds(self, rule: str) -> None:
        (count,) = roll_amounts(self._play, D3, 1, "Mortal wounds", rule)
        await self.take_damage([1] * count, rule)

    async def flee(self, count: int) -> None:
        """Remove models that flee after a failed morale test (Z7.4)."""
        play = self._play
        count = min(count, len(play.now.members(self._unit)))
        for fled in range(count):
            members = play.now.members(self._unit)
            remove_model(play, await self._pick(members, "to flee", "Z7.4", count - fled == len(members)))
        play.log(
            Event(
                with_verb(play.now.name(self._unit), f"loses {count_of(count, 'more model')}"),
                "Z7.4",
                detail=True,
            )
        )
        log_if_destroyed(play, self._unit)

    async def roll_for_hungry_stars(self, tests: int, by: ModelId) -> None:
        """Roll tests against being thrown into space, each for a different survivor in the void (Z9.2)."""
        play = self._play
        exposed = [
            model
            for model, at in play.now.places_of(self._unit).items()
            if play.now.hazard_at(at) is Hazard.VOID
        ]
        for taken in range(min(tests, len(exposed))):
            model = await self._pick(
                exposed, "to face the hungry stars", "Z9.2", tests - taken >= len(exposed)
            )
            exposed.remove(model)
            name, highest_safe = (
                play.now.name(model),
                highest_roll_to_hold_on(play.now.profile(model).strength),
            )
            dice = play.roll(1, f"for {name} to hold on, with {highest_safe} or less")
            holds, stakes = dice[0] <= highest_safe, Stakes(self._side, "The hungry stars", highest_safe)
            text = f"{name} {'holds on' if holds else 'is thrown into space'}, needing {highest_safe} or less"
            dealt = () if holds else (Dealt(by, model, play.now.models[model].wounds),)
            play.log(
                Event(
                    text,
                    "Z9.2",
                    detail=True,
                    dice=dice,
                    successes=(int(holds),),
                    stakes=stakes,
                    dealt=dealt,
                    label=f"{name} holds on with {highest_safe} or less",
                )
            )
            if not holds:
                remove_model(play, model)
                log_if_destroyed(play, self._unit)
