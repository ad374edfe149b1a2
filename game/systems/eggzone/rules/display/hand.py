"""The cards in a hand as the window shows them, and what each of their effects could be played on (11.1)."""

from game.engine.cards import CardReach, Emblem, HandCard
from game.engine.marks import Mark, Ring, Tone, Zone
from game.systems.eggzone.rules.display.command_cards import sphere_marks
from game.systems.eggzone.rules.queries.command_cards import card_targets
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import CommandCard, EffectKind, PrintedEffect
from game.systems.eggzone.rules.state.ids import ModelId, squad_or_garrison

_EMBLEMS = {
    EffectKind.ACCURACY: Emblem.SIGHTS,
    EffectKind.ENERGY: Emblem.BOLT,
    EffectKind.EVASION: Emblem.SMOKE,
    EffectKind.ARMOUR: Emblem.ARMOUR,
    EffectKind.SAVE: Emblem.DOME,
    EffectKind.MOVE: Emblem.CHEVRONS,
    EffectKind.CQB: Emblem.BLADES,
    EffectKind.FORTITUDE: Emblem.BANNER,
    EffectKind.SEARCH: Emblem.LENS,
    EffectKind.REPAIR: Emblem.SPANNER,
    EffectKind.STRIKE: Emblem.BLAST,
    EffectKind.DEMOLISH: Emblem.RUIN,
    EffectKind.DRAW: Emblem.CARDS,
    EffectKind.DISCARD: Emblem.TORN_CARD,
    EffectKind.PRIORITY: Emblem.STOPWATCH,
}
_RING_GAP = 0.35  # inches between a base and the ring that marks it


def hand_card(card: CommandCard) -> HandCard:
    """Return a card's face."""
    effects = [effect for effect in (card.anywhere, card.sphere) if effect]
    emblems = [Emblem.SCROLL if isinstance(effect, str) else _EMBLEMS[effect.does] for effect in effects]
    return HandCard(
        card.name,
        (("Global", card.text(False) or "None."), ("Sphere", card.text(True) or "None.")),
        tuple(dict.fromkeys(emblems)),
        all(isinstance(effect, PrintedEffect) and _is_hostile(effect) for effect in effects),
    )


def card_reach(battle: Battle, side: int, slot: int, use: int) -> CardReach:
    """Return what a card's Global effect (use 0) or its Sphere effect (use 1) could be played on."""
    in_sphere = use == 1
    effect = battle.setup.deck[battle.state.hands[side][slot]].effect(in_sphere)
    marks = list(sphere_marks(battle, battle.living_models(side)) if in_sphere else ())
    if isinstance(effect, str) or effect.to == "player":
        return CardReach((), tuple(marks))
    pieces, tone = list[ModelId](), Tone.BAD if _is_hostile(effect) else Tone.GOOD
    for target in map(squad_or_garrison, card_targets(battle, side, effect, in_sphere)):
        if isinstance(target, int):
            marks.append(Zone(battle.terrain.shapes[target], tone))
        else:
            pieces += battle.members(target)
    shown = dict.fromkeys(filter(battle.is_on_table, map(battle.outermost_carrier, pieces)))
    marks += dict.fromkeys(_mark_of(battle, model, tone) for model in shown)
    return CardReach(tuple(pieces), tuple(marks))


def _is_hostile(effect: PrintedEffect) -> bool:
    return effect.to in ("enemy", "garrison") or effect.does is EffectKind.DISCARD


def _mark_of(battle: Battle, model: ModelId, tone: Tone) -> Mark:
    """Return a ring round a model, or the outline of the building that hides it."""
    if battle.models[model].away_from_wall:
        return Zone(battle.origin(model), tone, filled=False)
    return Ring(battle.at(model), battle.unit(model).radius + _RING_GAP, tone)
