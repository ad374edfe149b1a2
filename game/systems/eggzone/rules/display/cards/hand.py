"""The cards in a hand as the window shows them, and what each of their effects could be played on (11.1)."""

from game.engine.cards import CardReach, CardStage, CardTime, Emblem, HandCard
from game.engine.marks import Zone
from game.systems.eggzone.rules.display.cards.effects import sphere_marks
from game.systems.eggzone.rules.display.cards.targets import card_target, halo_of, is_hostile, tone_of
from game.systems.eggzone.rules.queries.command_cards import card_targets, is_playable
from game.systems.eggzone.rules.queries.commanders import hand_size, spheres
from game.systems.eggzone.rules.queries.decks import deck_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import CommandCard, EffectKind, PrintedEffect
from game.systems.eggzone.rules.state.state import Phase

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


def hand_card(card: CommandCard) -> HandCard:
    """Return a card's face."""
    effects = [effect for effect in (card.anywhere, card.sphere) if effect]
    emblems = [Emblem.SCROLL if isinstance(effect, str) else _EMBLEMS[effect.does] for effect in effects]
    return HandCard(
        card.name,
        (("Global", card.text(False) or "None."), ("Sphere", card.text(True) or "None.")),
        tuple(dict.fromkeys(emblems)),
        all(isinstance(effect, PrintedEffect) and is_hostile(effect) for effect in effects),
    )


def card_reach(battle: Battle, side: int, slot: int, use: int) -> CardReach:
    """Return what a card's Global effect (use 0) or its Sphere effect (use 1) could be played on."""
    in_sphere = use == 1
    effect = battle.setup.deck[battle.state.hands[side][slot]].effect(in_sphere)
    marks = list(sphere_marks(battle, battle.living_models(side)) if in_sphere else ())
    verdict = is_playable(battle, side, effect, in_sphere)
    obstacle = "" if verdict else _obstacle(battle, side, effect, in_sphere)
    if isinstance(effect, str):
        return CardReach((), tuple(marks), verdict, obstacle=obstacle)
    if effect.to == "player":
        return CardReach((), tuple(marks), verdict, draws_cards=effect.does is EffectKind.DRAW)
    targets = tuple(
        card_target(battle, side, effect, target) for target in card_targets(battle, side, effect, in_sphere)
    )
    pieces = tuple(piece for target in targets for piece in target.pieces)
    marks += (Zone(target.area, tone_of(effect)) for target in targets if target.area)
    marks += halo_of(battle, pieces, tone_of(effect))
    choices = () if effect.to == "friends" else targets
    return CardReach(pieces, tuple(marks), verdict, choices, "11.1", obstacle=obstacle)


def _obstacle(battle: Battle, side: int, effect: PrintedEffect | str, in_sphere: bool) -> str:
    """Return in a few words why an effect cannot be played."""
    if not effect:
        return "No effect"
    if in_sphere and not spheres(battle, battle.living_models(side)):
        return "No sphere on the table"
    if isinstance(effect, str) or card_targets(battle, side, effect, in_sphere=False):
        return "No target in your sphere"
    if effect.does is EffectKind.STRIKE:
        return "It can harm none"
    return "None is damaged" if effect.does is EffectKind.REPAIR else "No target"


def card_time(battle: Battle, side: int) -> CardTime | None:
    """Return how far a side has got, from its discards (1.13) until it plays no more cards (1.14)."""
    state, waiting = battle.state, battle.state.sides_to_handle_cards
    if state.phase is Phase.DISCARD and waiting[0] == side:
        stage, has_enemy_drawn = CardStage.DISCARD, len(waiting) == 1
    elif state.phase is Phase.DISCARD and side not in waiting:
        stage, has_enemy_drawn = CardStage.PLAY, False
    elif state.phase is Phase.CARDS and side in waiting:
        stage, has_enemy_drawn = CardStage.PLAY, True
    else:
        return None
    cards_left = len(set(deck_of(battle, side)) - set(state.dealt[side]))
    return CardTime(stage, hand_size(battle, side), cards_left, has_enemy_drawn)
