"""What is shown of command cards: lasting effects, spheres of influence (11.2, 11.3) and a strike's odds."""

from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.marks import Mark, Report, Tone, Zone
from game.engine.odds import Odds, cap_odds, damage_chart, mean
from game.engine.scene import EffectIcon, LastingEffect
from game.systems.eggzone.rules.army.attack import Attack, odds
from game.systems.eggzone.rules.display.consequences.figures import amount
from game.systems.eggzone.rules.display.shooting.attack_odds import attack_rows
from game.systems.eggzone.rules.display.shooting.targets import chance_words
from game.systems.eggzone.rules.proposals.shooting.losses import Loss
from game.systems.eggzone.rules.queries import commanders
from game.systems.eggzone.rules.queries.command_cards import strike_attack
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import EffectKind, PrintedEffect
from game.systems.eggzone.rules.state.ids import ModelId, SquadId

_ICONS = {
    EffectKind.ACCURACY: EffectIcon.ACCURACY,
    EffectKind.ENERGY: EffectIcon.ENERGY,
    EffectKind.EVASION: EffectIcon.EVASION,
    EffectKind.ARMOUR: EffectIcon.ARMOUR,
    EffectKind.SAVE: EffectIcon.SAVE,
    EffectKind.MOVE: EffectIcon.MOVE,
    EffectKind.CQB: EffectIcon.CLOSE_COMBAT,
    EffectKind.FORTITUDE: EffectIcon.FORTITUDE,
    EffectKind.SEARCH: EffectIcon.SEARCH,
}


def lasting_effects(battle: Battle, squad: SquadId) -> tuple[LastingEffect, ...]:
    """Return the effects of the cards that are on a squad this turn (11.1)."""
    return tuple(
        LastingEffect(
            _ICONS[card.effect.does], card.effect.amount > 0, f"{card.source}: {card.effect.action_text}"
        )
        for card in battle.state.card_effects
        if card.squad == squad
    )


def sphere_marks(battle: Battle, models: list[ModelId]) -> tuple[Mark, ...]:
    """Return a mark for the joined spheres of influence of some models, if any of them has one."""
    spheres = tuple(commanders.spheres(battle, models))
    return (_joined(spheres, battle.terrain.outline),) if spheres else ()


@lru_cache(maxsize=32)  # few commanders move between one scene and the next
def _joined(spheres: tuple[tuple[Shape, float], ...], table: Shape) -> Zone:
    discs = [origin.buffer(reach) for origin, reach in spheres]
    return Zone(shapely.union_all(discs).intersection(table), Tone.OWN)


def strike_words(battle: Battle, squad: SquadId, effect: PrintedEffect) -> str:
    """Return the odds of a card's strike in a few words: "12% to kill, 1.1 damage on average"."""
    damage = _damage_odds(strike_attack(battle, squad, effect))
    loss = Loss(mean(damage), damage[-1], 1 - damage[0], damage[-1])
    return f"{chance_words(battle, squad, loss)}, {amount(loss.damage)} damage on average"


def _damage_odds(attack: Attack) -> Odds:
    return cap_odds(odds(attack), attack.target.dp or 1)


def strike_report(battle: Battle, squad: SquadId, effect: PrintedEffect) -> Report | None:
    """Return the odds of a card's strike on a squad, or None if the effect is not a strike."""
    if effect.does is not EffectKind.STRIKE:
        return None
    attack = strike_attack(battle, squad, effect)
    chart = damage_chart(_damage_odds(attack), "destroyed")
    return Report(
        "If you play it",
        f"On the most damaged model of {battle.squad_name(squad)}.",
        tuple(attack_rows(attack)),
        chart,
    )
