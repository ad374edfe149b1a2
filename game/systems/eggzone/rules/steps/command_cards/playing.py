"""Hands, and the moments for cards: as a turn opens, and before activating a battlegroup (1.13, 1.14)."""

from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event
from game.engine.marks import Tone, Zone
from game.systems.eggzone.rules.decisions.command_cards import CardTarget, card_options
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.display.command_cards import spheres_of, strike_report
from game.systems.eggzone.rules.queries import commanders, garrisons
from game.systems.eggzone.rules.queries.command_cards import CardPlay, card_plays, card_targets, sphere_rules
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import Effect
from game.systems.eggzone.rules.state.ids import (
    CardTargetId,
    squad_or_garrison,
)
from game.systems.eggzone.rules.state.state import Phase
from game.systems.eggzone.rules.steps.command_cards import effects
from game.systems.eggzone.rules.steps.movement import settle_losses
from game.systems.eggzone.rules.steps.play import Play
from game.words import counted

_LOOK = "Hold H to look at your hand, or click it."


async def discard_and_draw(play: Play) -> None:
    """1.13, for one side."""
    side, discarded = play.now.state.waiting[0], 0
    while play.now.state.turn > 1:
        hand, size = play.now.state.hands[side], commanders.hand_size(play.now, side)
        slots = {f"card {slot}": slot for slot in range(len(hand))}
        options = [Option(option_id, "Discard", card=(slot, 2)) for option_id, slot in slots.items()]
        label = f"Draw {counted(size - len(hand), 'card')}" if size > len(hand) else "Keep the hand"
        prompt = Prompt(
            PromptKind.DISCARD, side, f"discard any cards, then draw up to {size}", _LOOK, can_pause=True
        )
        answer = await Choose(prompt, [Option("draw", label, is_pass=True), *options], always=True)
        if answer.option == "draw":
            break
        effects.discard(play, side, slots[answer.option])
        discarded += 1
    if discarded:
        play.log(Event(f"{play.now.side_name(side)} discards {counted(discarded, 'card')}", "1.13", side))
    effects.draw(play, side, commanders.hand_size(play.now, side) - len(play.now.state.hands[side]))
    if len(play.now.state.waiting) > 1:
        play.now = play.now.replace(waiting=play.now.state.waiting[1:])
    else:
        play.now = play.now.replace(waiting=(1 - side, side), phase=Phase.CARDS)


async def open_the_turn(play: Play) -> None:
    """1.14: one card, or one side's pass."""
    battle, (side, *later) = play.now, play.now.state.waiting
    prompt = Prompt(PromptKind.CARDS, side, "play any cards to open the turn", _LOOK, can_pause=True)
    options = [Option("done", "Play no cards now", is_pass=True), *card_options(battle, side)]
    answer = await Choose(prompt, options, spheres_of(battle, battle.of_side(side)), always=True)
    if chosen := card_plays(battle, side).get(answer.option):
        await play_card(play, side, chosen, "1.14")
    else:
        play.now = battle.replace(waiting=tuple(later), phase=Phase.CARDS if later else Phase.BATTLEGROUP)


async def play_card(play: Play, side: int, chosen: CardPlay, moment: str) -> None:
    battle, (slot, in_sphere) = play.now, chosen
    card = battle.setup.deck[battle.state.hands[side][slot]]
    if isinstance(effect := card.effect(in_sphere), str):
        _lay_down(play, side, slot, moment, in_sphere)
        play.log(Event(effect, "11.1", detail=True))
        play.log(Event("Carry it out yourselves, with the referee tools", "1.3", detail=True))
        return
    targets = [] if effect.to == "player" else card_targets(battle, side, effect, in_sphere)
    if effect.to not in ("player", "friends") and not (
        targets := await _choose_target(battle, side, effect, targets, in_sphere)
    ):
        return
    _lay_down(play, side, slot, moment, in_sphere)
    who = f"{_name(battle, targets[0])}: {effect.deed}" if len(targets) == 1 else effect.text(in_sphere)
    play.log(Event(who, "11.1", detail=True))
    if effect.to == "player":
        effects.affect_player(play, side, effect)
    for target in targets:
        effects.affect(play, target, effect, card.name)
    await settle_losses(play)


def _lay_down(play: Play, side: int, slot: int, moment: str, in_sphere: bool) -> None:
    card = play.now.setup.deck[effects.discard(play, side, slot)]
    also = (moment, *sphere_rules(play.now, side) * in_sphere)
    name = play.now.side_name(side)
    play.log(
        Event(f"{name} plays {card.name}", "11.1", side, also=also, reveals=f"{name} has shown a card since.")
    )


async def _choose_target(
    battle: Battle, side: int, effect: Effect, targets: list[CardTargetId], in_sphere: bool
) -> list[CardTargetId]:
    options = []
    for target in targets:
        found = squad_or_garrison(target)
        if not isinstance(found, int):
            options.append(
                Option(
                    target,
                    _name(battle, target),
                    pieces=tuple(battle.members(found)),
                    report=strike_report(battle, found, effect),
                )
            )
        else:
            shape = battle.terrain.shapes[found]
            options.append(Option(target, _name(battle, target), marks=(Zone(shape, Tone.BAD),), area=shape))
    prompt = Prompt(
        PromptKind.CARD_TARGET,
        side,
        "choose the card's target",
        effect.text(in_sphere),
        can_pause=True,
        is_listed=True,
    )
    guides = spheres_of(battle, battle.of_side(side)) * in_sphere
    answer = await CardTarget(
        prompt, [*options, Option("back", "Keep the card", is_pass=True)], guides, effect
    )
    return [target for target in targets if target == answer.option]


def _name(battle: Battle, target: CardTargetId) -> str:
    found = squad_or_garrison(target)
    if isinstance(found, int):
        return garrisons.title(battle, found)
    return battle.squad_name(found)
