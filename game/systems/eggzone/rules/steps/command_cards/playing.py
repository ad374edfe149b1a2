"""Discarding and drawing (1.13), and playing cards at the start of a turn or before a battlegroup (1.14)."""

from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event
from game.systems.eggzone.rules.decisions.command_cards import CardTargetDecision, card_options
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.display.cards.effects import sphere_marks
from game.systems.eggzone.rules.display.cards.targets import card_target
from game.systems.eggzone.rules.queries import commanders, garrisons
from game.systems.eggzone.rules.queries.command_cards import CardPlay, card_plays, card_targets, sphere_rules
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import PrintedEffect
from game.systems.eggzone.rules.state.ids import (
    CardTargetId,
    squad_or_garrison,
)
from game.systems.eggzone.rules.state.state import Phase
from game.systems.eggzone.rules.steps.command_cards import effects
from game.systems.eggzone.rules.steps.headlines import card_played
from game.systems.eggzone.rules.steps.movement import resolve_losses
from game.systems.eggzone.rules.steps.play import Play
from game.words import count_of


async def discard_and_draw(play: Play) -> None:
    """Let the next side discard any cards, and then draw up to its hand size (1.13)."""
    side, discarded = play.now.state.sides_to_handle_cards[0], 0
    while play.now.state.turn > 1:
        hand, size = play.now.state.hands[side], commanders.hand_size(play.now, side)
        slots = {f"card {slot}": slot for slot in range(len(hand))}
        options = [Option(option_id, "Discard", card=(slot, 2)) for option_id, slot in slots.items()]
        label = f"Draw {count_of(size - len(hand), 'card')}" if size > len(hand) else "Keep the hand"
        prompt = Prompt(
            PromptKind.DISCARD,
            side,
            f"discard any cards, then draw up to {size}",
            is_about_cards=True,
            referee_may_edit=True,
        )
        answer = await Choose(prompt, [Option("draw", label, is_pass=True), *options], always=True)
        if answer.option == "draw":
            break
        effects.discard(play, side, slots[answer.option])
        discarded += 1
    if discarded:
        play.log(Event(f"{play.now.side_name(side)} discards {count_of(discarded, 'card')}", "1.13", side))
    effects.draw(play, side, commanders.hand_size(play.now, side) - len(play.now.state.hands[side]))
    if len(play.now.state.sides_to_handle_cards) > 1:
        play.now = play.now.replace(sides_to_handle_cards=play.now.state.sides_to_handle_cards[1:])
    else:
        play.now = play.now.replace(sides_to_handle_cards=(1 - side, side), phase=Phase.CARDS)


async def offer_start_of_turn_card(play: Play) -> None:
    """Ask the next side to play one start-of-turn card, or to pass (1.14)."""
    battle, (side, *later) = play.now, play.now.state.sides_to_handle_cards
    prompt = Prompt(
        PromptKind.CARDS, side, "play any cards to open the turn", is_about_cards=True, referee_may_edit=True
    )
    options = [Option("done", "Play no cards now", is_pass=True), *card_options(battle, side)]
    answer = await Choose(prompt, options, sphere_marks(battle, battle.living_models(side)), always=True)
    if chosen := card_plays(battle, side).get(answer.option):
        await play_card(play, side, chosen, "1.14")
    else:
        play.now = battle.replace(
            sides_to_handle_cards=tuple(later), phase=Phase.CARDS if later else Phase.BATTLEGROUP
        )


async def play_card(play: Play, side: int, chosen: CardPlay, timing_rule: str) -> None:
    """Ask for a card's target, and apply its effect (11.1). The player may back out and keep the card.

    `timing_rule` is the paragraph that allows a card to be played now. An effect that is only text is left
    for the players to carry out.
    """
    battle, (slot, in_sphere) = play.now, chosen
    card = battle.setup.deck[battle.state.hands[side][slot]]
    if isinstance(effect := card.effect(in_sphere), str):
        _reveal_and_discard(play, side, slot, timing_rule, in_sphere, [])
        play.log(Event(effect, "11.1", detail=True))
        play.log(Event("Carry it out yourselves, with the referee tools", "1.3", detail=True))
        return
    targets = [] if effect.to == "player" else card_targets(battle, side, effect, in_sphere)
    if effect.to not in ("player", "friends"):
        targets = await _choose_target(battle, side, effect, targets, in_sphere)
        if not targets:
            return
    _reveal_and_discard(play, side, slot, timing_rule, in_sphere, targets)
    text = (
        f"{_target_name(battle, targets[0])}: {effect.action_text}"
        if len(targets) == 1
        else effect.text(in_sphere)
    )
    play.log(Event(text, "11.1", detail=True))
    if effect.to == "player":
        effects.apply_to_player(play, side, effect)
    for target in targets:
        effects.apply_to_target(play, target, effect, card.name)
    await resolve_losses(play)


def _reveal_and_discard(
    play: Play, side: int, slot: int, timing_rule: str, in_sphere: bool, targets: list[CardTargetId]
) -> None:
    card = play.now.setup.deck[effects.discard(play, side, slot)]
    also = (timing_rule, *sphere_rules(play.now, side)) if in_sphere else (timing_rule,)
    headline = card_played(play.now, side, card, in_sphere, targets)
    reveals = f"{play.now.side_name(side)} has shown a card since."
    play.log(Event(headline.title, "11.1", side, also=also, reveals=reveals, headline=headline))


async def _choose_target(
    battle: Battle, side: int, effect: PrintedEffect, targets: list[CardTargetId], in_sphere: bool
) -> list[CardTargetId]:
    """Ask for one of the targets. Return it in a list, which is empty if the player keeps the card."""
    options = [card_target(battle, side, effect, target) for target in targets]
    prompt = Prompt(
        PromptKind.CARD_TARGET,
        side,
        "choose the card's target",
        effect.text(in_sphere),
        referee_may_edit=True,
        is_listed=True,
    )
    guides = sphere_marks(battle, battle.living_models(side)) if in_sphere else ()
    answer = await CardTargetDecision(
        prompt, [*options, Option("back", "Keep the card", is_pass=True)], guides, effect
    )
    return [target for target in targets if target == answer.option]


def _target_name(battle: Battle, target: CardTargetId) -> str:
    found = squad_or_garrison(target)
    if isinstance(found, int):
        return garrisons.title(battle, found)
    return battle.squad_name(found)
