"""What a command card does (11.1)."""

from game.engine.events import Event, Removed
from game.engine.sides import add_for_side, for_side
from game.systems.eggzone.rules.display.roll_titles import title_at
from game.systems.eggzone.rules.queries.command_cards import strike_attack
from game.systems.eggzone.rules.queries.damage import most_damaged_model
from game.systems.eggzone.rules.queries.decks import deck_of
from game.systems.eggzone.rules.state.command_cards import CardEffect, EffectKind, PrintedEffect
from game.systems.eggzone.rules.state.ids import (
    CardTargetId,
    squad_or_garrison,
)
from game.systems.eggzone.rules.steps.damage.casualties import apply_damage, damage_garrison
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.shooting.rolls import roll_whole_attack
from game.words import and_list, count_of


def apply_to_target(play: Play, target: CardTargetId, effect: PrintedEffect, card_name: str) -> None:
    """Apply a card's effect to a squad or a garrison. `card_name` labels an effect that lasts the turn."""
    found = squad_or_garrison(target)
    battle = play.now
    if isinstance(found, int):
        play.log(Event("", effect=Removed((), battle.terrain.middle(found), 1.5)))
        damage_garrison(play, found, effect.amount, "11.1")
    elif effect.does is EffectKind.STRIKE:
        model = most_damaged_model(battle, found)
        side = 1 - battle.side_of(model) if effect.to == "enemy" else None
        play.log(
            Event(
                f"It strikes {battle.name(model)}",
                "11.1",
                detail=True,
                effect=Removed((), battle.at(model), 1.0),
                title=title_at(battle, model, card_name, f"strikes {battle.name(model)}", side),
            )
        )
        apply_damage(
            play, model, roll_whole_attack(play, strike_attack(battle, found, effect), side=side), "11.1"
        )
    elif effect.does is EffectKind.REPAIR:
        model = min(battle.members(found), key=lambda member: battle.models[member].dp)
        dp = min(battle.models[model].dp + abs(effect.amount), battle.unit(model).dp)
        play.now = battle.with_model(model, dp=dp)
        play.log(Event(f"{battle.name(model)} is back to {dp} DP", "11.1", detail=True))
    else:
        play.now = battle.replace(
            card_effects=(*battle.state.card_effects, CardEffect(found, effect, card_name))
        )


def apply_to_player(play: Play, side: int, effect: PrintedEffect) -> None:
    """Apply the effect of a card that `side` plays: a draw, a priority bonus, or an enemy's discard."""
    state = play.now.state
    if effect.does is EffectKind.DRAW:
        draw(play, side, effect.amount)
    elif effect.does is EffectKind.PRIORITY:
        play.now = play.now.replace(priority_bonus=add_for_side(state.priority_bonus, side, effect.amount))
    else:
        for _ in range(min(effect.amount, len(state.hands[1 - side]))):
            card = discard(play, 1 - side, play.draw(len(play.now.state.hands[1 - side])))
            play.log(
                Event(
                    f"{play.now.side_name(1 - side)} loses {play.now.setup.deck[card].name}",
                    "11.1",
                    detail=True,
                )
            )


def draw(play: Play, side: int, count: int) -> None:
    """Draw up to `count` cards at random. The deck is never reshuffled, so it can run out."""
    deck = deck_of(play.now, side)
    left = [i for i in deck if i not in play.now.state.dealt[side]]
    drawn: list[int] = []
    while left and len(drawn) < count:
        drawn.append(left.pop(play.draw(len(left))))
    state = play.now.state
    play.now = play.now.replace(
        hands=for_side(state.hands, side, (*state.hands[side], *drawn)),
        dealt=for_side(state.dealt, side, (*state.dealt[side], *drawn)),
    )
    if count > 0:
        play.log(
            Event(
                f"{play.now.side_name(side)} draws {count_of(len(drawn), 'card')}, leaving {len(left)}",
                "1.13",
                side,
            )
        )
    if drawn and not state.dealt[side]:
        _log_cards_left_out(play, side, deck)


def _log_cards_left_out(play: Play, side: int, deck: list[int]) -> None:
    """Say which cards a side will never draw, if there are any (11.1)."""
    if names := dict.fromkeys(card.name for i, card in enumerate(play.now.setup.deck) if i not in deck):
        play.log(Event(f"Left out, being no use here: {and_list(names)}", "11.1", side, detail=True))


def discard(play: Play, side: int, slot: int) -> int:
    """Remove the card at a position in a side's hand, and return its index in the deck."""
    hands = play.now.state.hands
    play.now = play.now.replace(hands=for_side(hands, side, hands[side][:slot] + hands[side][slot + 1 :]))
    return hands[side][slot]
