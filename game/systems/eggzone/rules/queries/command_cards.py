"""Which command cards may be played and on what (11.1), and what a player may know of the enemy's hand."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.sides import for_side
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.army.attack import Attack, odds
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.queries import commanders, garrisons
from game.systems.eggzone.rules.queries.damage import most_damaged_model
from game.systems.eggzone.rules.queries.shooting.targets import unaimed_attack
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import EffectKind, PrintedEffect
from game.systems.eggzone.rules.state.ids import CardTargetId, SquadId, garrison_target
from game.systems.eggzone.rules.state.state import Phase


def card_targets(battle: Battle, side: int, effect: PrintedEffect, in_sphere: bool) -> list[CardTargetId]:
    """Return the squads or garrisons that a side could play an effect on.

    A Sphere effect's target must be within one of the side's spheres of influence (11.1).
    """
    spheres = commanders.spheres(battle, battle.living_models(side)) if in_sphere else []
    if effect.to == "garrison":
        shapes = battle.terrain.shapes
        return [
            garrison_target(i)
            for i in garrisons.all_garrisons(battle)
            if not in_sphere or commanders.is_in_spheres(spheres, shapes[i])
        ]

    def is_in_a_sphere(squad: SquadId) -> bool:
        places = (commanders.measured_from(battle, model) for model in battle.members(squad))
        return any(commanders.is_in_spheres(spheres, place) for place in places)

    target_side = 1 - side if effect.to == "enemy" else side
    return [
        squad
        for squad in battle.squads_of(battle.living_models(target_side))
        if _can_affect(battle, squad, effect) and (not in_sphere or is_in_a_sphere(squad))
    ]


def strike_attack(battle: Battle, squad: SquadId, effect: PrintedEffect) -> Attack:
    """Return the attack that a card's strike makes on a squad's most damaged model."""
    return unaimed_attack(battle, most_damaged_model(battle, squad), effect.energy, effect.amount)


def is_of_named_type(unit: Unit, effect: PrintedEffect) -> bool:
    """Return whether a unit is of the one type that an effect is for, if it names one."""
    if unit.is_infantry:
        kind = "infantry"
    elif unit.is_aircraft:
        kind = "aircraft"
    else:
        kind = "vehicle"
    return effect.only in ("", kind)


def _can_affect(battle: Battle, squad: SquadId, effect: PrintedEffect) -> bool:
    """Return whether a squad is of the type that an effect names, and could be affected by it."""
    unit, models = battle.squads[squad].unit, [battle.models[model] for model in battle.members(squad)]
    if not is_of_named_type(unit, effect):
        return False
    if effect.does is EffectKind.STRIKE:
        # A strike hits only what is in the open, and what is flying only if the card names aircraft.
        is_exposed = all(
            model.at and not model.away_from_wall and (effect.only == "aircraft" or not model.flying)
            for model in models
        )
        return is_exposed and len(odds(strike_attack(battle, squad, effect))) > 1
    if effect.does is EffectKind.REPAIR:
        return any(model.dp < unit.dp for model in models)
    if effect.does is EffectKind.MOVE:
        return not unit.traits.is_fast and not any(model.moved for model in models)
    return True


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
    """Return the battle as one side may see it, with the enemy's hand hidden.

    Each card that the enemy still holds in `present` is replaced by the deck's first, so that only the number
    of them can be told.
    """
    state, enemy = battle.state, 1 - side
    hand = tuple(0 if card in present.state.hands[enemy] else card for card in state.hands[enemy])
    return battle.replace(hands=for_side(state.hands, enemy, hand), dealt=for_side(state.dealt, enemy, ()))


def at_card_play(battle: Battle, side: int, slots: Sequence[int]) -> Battle:
    """Return the battle as if a side were about to play a card (1.14), holding only some of its hand."""
    hands = battle.state.hands
    return battle.replace(
        phase=Phase.CARDS,
        sides_to_handle_cards=(side,),
        hands=for_side(hands, side, tuple(hands[side][slot] for slot in slots)),
    )


def is_playable(battle: Battle, side: int, effect: PrintedEffect | str, in_sphere: bool) -> Verdict:
    """Check that a card's Global or Sphere effect exists and has something to be played on (11.1)."""
    if not effect:
        return refused("11.1", "The card has no such effect")
    if isinstance(effect, str):
        if in_sphere and not commanders.spheres(battle, battle.living_models(side)):
            return refused("11.1", "You have no sphere of influence on the table")
        return ALLOWED
    if effect.to == "player" or card_targets(battle, side, effect, in_sphere):
        return ALLOWED
    where = " in your spheres of influence" if in_sphere else ""
    if effect.does is EffectKind.STRIKE:
        reach = "in the open" if effect.only == "aircraft" else "on open ground"
        text = f"It has no target{where} that is {reach}, and that energy {effect.energy} could damage"
        return refused("11.1", text)
    return refused("11.1", f"It has no target{where}")


def sphere_rules(battle: Battle, side: int) -> tuple[str, ...]:
    """Return the rules that give a side its spheres: 11.2 for scouts, and 11.3 for commanders."""
    sources = [model for model in battle.living_models(side) if commanders.spheres(battle, [model])]
    return tuple(sorted({"11.3" if battle.is_commander(model) else "11.2" for model in sources}))
