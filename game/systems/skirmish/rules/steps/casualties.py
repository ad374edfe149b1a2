"""Allocating damage to a unit's models, and removing those that are slain."""

from collections.abc import Sequence
from typing import Generic

from game.engine.announcements import announce
from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Dealt, Event, Removed, Wreck
from game.engine.ruleset import Play, Topic
from game.systems.skirmish.rules.display.news import leader_killed, unit_destroyed
from game.systems.skirmish.rules.queries.casualties import next_casualty, wounds_in_order
from game.systems.skirmish.rules.state.battle import P
from game.systems.skirmish.rules.state.ids import ModelId, UnitId
from game.systems.skirmish.rules.state.prompts import SharedPromptKind
from game.systems.skirmish.rules.state.squads import AnySquadPosition, S
from game.table.measure import Point
from game.words import count_of, with_verb

TOPIC = "casualties"
LEAVE_IT = "leave it"
STANDING_ORDER = Topic(
    TOPIC, "Casualties", "Pick each model that falls, or give up the cheapest.", "Auto", ""
)
_EXPLODING_RADIUS = 1.15  # inches. A model this large is seen to blow up, and a smaller one only falls


def slay_model(play: Play[P], model: ModelId, at: Point | None) -> None:
    """Remove a model that is killed. `at` is where it is drawn, and is seen to fall."""
    soldier, facing = play.now.soldiers[model], play.now.models[model].facing
    wreck = Wreck(soldier.art, soldier.side, soldier.radius, facing)
    blast = soldier.radius if soldier.radius >= _EXPLODING_RADIUS else 0.0
    _remove(play, model, Removed((model,), at, blast, wreck=wreck))


def remove_model(play: Play[P], model: ModelId) -> None:
    """Remove a model that leaves nothing behind, such as one that flees."""
    _remove(play, model, Removed((model,), play.now.models[model].at))


def _remove(play: Play[P], model: ModelId, effect: Removed) -> None:
    """Remove a model, and count it towards its unit's morale test."""
    battle, unit = play.now, play.now.soldiers[model].unit
    lost = battle.turn.lost | {unit: battle.turn.lost.get(unit, 0) + 1}
    play.log(Event("", effect=effect))
    play.now = battle.replace_turn(lost=lost).without_models(model)
    if battle.is_leader(model):
        announce(play, leader_killed(battle, model))


def log_if_destroyed(play: Play[P], unit: UnitId) -> None:
    """Log the unit's destruction, with the VP for it, if it has no models left."""
    battle = play.now
    if not battle.members(unit):
        victor, vp = 1 - battle.units[unit].side, battle.vp_for_destroying(unit)
        prize = f": {vp} VP to {battle.side_name(victor)}" if vp else ""
        play.log(Event(with_verb(battle.name(unit), f"is destroyed{prize}"), battle.RULES.scoring, victor))
        if not all(map(battle.is_leader, battle.units[unit].models)):  # a leader has its own headline
            announce(play, unit_destroyed(battle, unit))


def destroy_unit(play: Play[P], unit: UnitId) -> None:
    """Destroy a whole unit that is not on the board."""
    battle = play.now
    play.now = battle.without_models(*battle.units[unit].models)
    for leader in filter(battle.is_leader, battle.members(unit)):
        announce(play, leader_killed(battle, leader))
    log_if_destroyed(play, unit)


class Casualties(Generic[S]):
    """Applies one unit's losses from one cause, asking its player which models take them.

    Once the player leaves one pick to the game, the game makes the remaining picks too.
    """

    def __init__(self, play: Play[S], unit: UnitId) -> None:
        self._play, self._unit = play, unit
        self._side = play.now.units[unit].side
        self._is_left_to_the_game = False

    async def take_damage(self, wounds: Sequence[int], rule: str, by: ModelId | None = None) -> int:
        """Give each amount of damage in `wounds` to one model, and return how many models are slain."""
        play, slain, dealt = self._play, 0, []
        for i, damage in enumerate(wounds):
            if not (members := play.now.members(self._unit)):
                break
            wounded = [model for model in members if play.now.is_wounded(model)]
            is_moot = _wipes_out(wounds[i:], wounds_in_order(play.now, self._unit))
            purpose = f"to take {damage} damage"
            if to_come := len(wounds) - i - 1:
                purpose += f" ({to_come} more to come)"
            model = await self._pick(wounded or members, purpose, play.now.RULES.damage, is_moot)
            left = play.now.models[model].wounds
            dealt.append(Dealt(by or "", model, min(damage, left)))
            if damage < left:
                play.now = play.now.with_model(model, wounds=left - damage)
            else:
                slain += 1
                slay_model(play, model, play.now.models[model].at)
        if dealt:
            total, name = sum(entry.amount for entry in dealt), play.now.name(self._unit)
            losses = count_of(slain, "model") if slain else count_of(total, "wound")
            play.log(
                Event(with_verb(name, f"loses {losses}"), rule, detail=True, dealt=tuple(dealt) if by else ())
            )
            log_if_destroyed(play, self._unit)
        return slain

    async def _pick(self, among: Sequence[ModelId], purpose: str, rule: str, is_moot: bool) -> ModelId:
        """Return the model that suffers. The player is not asked if the choice `is_moot`, as when all die."""
        battle = self._play.now
        if len(among) > 1 and not (is_moot or self._is_left_to_the_game):
            prompt = Prompt(
                SharedPromptKind.CASUALTY,
                self._side,
                f"pick a model of {battle.name(self._unit)} {purpose}",
                f"Click it twice, or let the game give up the cheapest ({rule}).",
                TOPIC,
                is_listed=True,
                subject=self._unit,
            )
            options = [Option(model, _option_label(battle, model), pieces=(model,)) for model in among]
            picked = await Choose(prompt, [Option(LEAVE_IT, "Let the game pick"), *options])
            if picked.option != LEAVE_IT:
                return ModelId(picked.option)
            self._is_left_to_the_game = True
        return next_casualty(battle, self._unit, among)


def _wipes_out(damage: Sequence[int], wounds: Sequence[int]) -> bool:
    """Return whether the damage is sure to slay every model, in whatever order they are picked."""
    left = list(wounds)
    for amount in damage:
        if not left or amount >= left[0]:
            left = left[1:]
        else:
            left[0] -= amount
    return not left and len(set(wounds[1:])) <= 1


def _option_label(battle: AnySquadPosition, model: ModelId) -> str:
    return f"{battle.name(model)} · {battle.soldiers[model].main_weapon}"
