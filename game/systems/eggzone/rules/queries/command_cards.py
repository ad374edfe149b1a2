"""Which command cards may be played, on what, and what a player may know of a hand (11.1)."""

from typing import NamedTuple

from game.engine.sides import for_side
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.army.attack import Attack, odds
from game.systems.eggzone.rules.queries import commanders, garrisons
from game.systems.eggzone.rules.queries.damage import weakest
from game.systems.eggzone.rules.queries.shooting.targets import blow
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import Effect, Verb
from game.systems.eggzone.rules.state.ids import CardTargetId, SquadId, garrison_target


def card_targets(battle: Battle, side: int, effect: Effect, in_sphere: bool) -> list[CardTargetId]:
    own = commanders.spheres(battle, battle.of_side(side)) if in_sphere else []
    if effect.to == "garrison":
        shapes = battle.terrain.shapes
        return [
            garrison_target(i)
            for i in garrisons.every(battle)
            if not in_sphere or commanders.is_within(own, shapes[i])
        ]
    return [
        squad
        for squad in battle.squads_of(battle.of_side(1 - side if effect.to == "enemy" else side))
        if _suits(battle, squad, effect)
        and (
            not in_sphere
            or any(
                commanders.is_within(own, commanders.whereabouts(battle, model))
                for model in battle.members(squad)
            )
        )
    ]


def strike(battle: Battle, squad: SquadId, effect: Effect) -> Attack:
    return blow(battle, weakest(battle, squad), effect.energy, effect.amount)


def _suits(battle: Battle, squad: SquadId, effect: Effect) -> bool:
    unit, models = battle.squads[squad].unit, [battle.models[model] for model in battle.members(squad)]
    kind = "infantry" if unit.is_infantry else "aircraft" if unit.is_aircraft else "vehicle"
    if effect.only not in ("", kind):
        return False
    if effect.does is Verb.STRIKE:  # only what is in the open, and what flies only if the card says so
        is_exposed = all(
            model.at and not model.hidden and (effect.only == "aircraft" or not model.flying)
            for model in models
        )
        return is_exposed and len(odds(strike(battle, squad, effect))) > 1
    if effect.does is Verb.REPAIR:
        return any(model.dp < unit.dp for model in models)
    return effect.does is not Verb.MOVE or not (unit.traits.is_fast or any(model.moved for model in models))


class CardPlay(NamedTuple):
    """One way to play a card: its place in the hand, and which of its two effects is used."""

    slot: int
    in_sphere: bool


def card_plays(battle: Battle, side: int) -> dict[str, CardPlay]:
    """Return every way to play a card from a side's hand, legal or not, by the id of its option."""
    return {
        f"card {slot} {in_sphere:d}": CardPlay(slot, in_sphere)
        for slot in range(len(battle.state.hands[side]))
        for in_sphere in (False, True)
    }


def seen_by(battle: Battle, side: int, present: Battle) -> Battle:
    """Each card that the enemy still holds is the deck's first, so that only their number can be told."""
    state, enemy = battle.state, 1 - side
    hand = tuple(0 if card in present.state.hands[enemy] else card for card in state.hands[enemy])
    return battle.replace(hands=for_side(state.hands, enemy, hand), dealt=for_side(state.dealt, enemy, ()))


def is_playable(battle: Battle, side: int, effect: Effect | str, in_sphere: bool) -> Verdict:
    if not effect:
        return refused("11.1", "The card has no such effect")
    if isinstance(effect, str):
        has_sphere = commanders.spheres(battle, battle.of_side(side))
        return (
            ALLOWED
            if has_sphere or not in_sphere
            else refused("11.1", "You have no sphere of influence on the table")
        )
    if effect.to == "player" or card_targets(battle, side, effect, in_sphere):
        return ALLOWED
    return refused("11.1", f"It has no target{' in your spheres of influence' * in_sphere}")


def sphere_rules(battle: Battle, side: int) -> tuple[str, ...]:
    sources = [model for model in battle.of_side(side) if commanders.spheres(battle, [model])]
    return tuple(sorted({"11.3" if battle.commands(model) else "11.2" for model in sources}))
