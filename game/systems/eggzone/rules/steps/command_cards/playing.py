"""Hands, and the moments for cards: as a turn opens, and before activating a battlegroup (1.13, 1.14)."""

from typing import NamedTuple

import shapely

from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event
from game.engine.marks import Mark, Report, Tone, Zone
from game.engine.odds import capped, damage_chart
from game.engine.sides import for_side
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.display.attack_odds import attack_rows
from game.systems.eggzone.rules.queries import commanders, garrisons
from game.systems.eggzone.rules.state.battle import Battle, Play
from game.systems.eggzone.rules.state.command_cards import Effect, Verb
from game.systems.eggzone.rules.state.state import Phase
from game.systems.eggzone.rules.steps.command_cards import effects
from game.systems.eggzone.rules.steps.movement import settle_losses
from game.words import counted

_LOOK = "Hold H to look at your hand, or click it."


class CardPlay(NamedTuple):
    """One way to play a card: its place in the hand, and which of its two effects is used."""

    slot: int
    in_sphere: bool


class CardTarget(Choose):
    def __init__(
        self, prompt: Prompt, options: list[Option], guides: tuple[Mark, ...], effect: Effect
    ) -> None:
        super().__init__(prompt, options, guides)
        self.effect = effect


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


def card_plays(battle: Battle, side: int) -> dict[str, CardPlay]:
    """Return every way to play a card from a side's hand, legal or not, by the id of its option."""
    return {
        f"card {slot} {in_sphere:d}": CardPlay(slot, in_sphere)
        for slot in range(len(battle.state.hands[side]))
        for in_sphere in (False, True)
    }


def card_options(battle: Battle, side: int) -> list[Option]:
    options = []
    for option_id, (slot, in_sphere) in card_plays(battle, side).items():
        effect = battle.setup.deck[battle.state.hands[side][slot]].effect(in_sphere)
        verdict = _is_playable(battle, side, effect, in_sphere)
        options.append(Option(option_id, "Play", verdict, card=(slot, int(in_sphere))))
    return options


async def play_card(play: Play, side: int, chosen: CardPlay, moment: str) -> None:
    battle, (slot, in_sphere) = play.now, chosen
    card = battle.setup.deck[battle.state.hands[side][slot]]
    if isinstance(effect := card.effect(in_sphere), str):
        _lay_down(play, side, slot, moment, in_sphere)
        play.log(Event(effect, "11.1", detail=True))
        play.log(Event("Carry it out yourselves, with the referee tools", "1.3", detail=True))
        return
    targets = [] if effect.to == "player" else effects.targets(battle, side, effect, in_sphere)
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


def seen_by(battle: Battle, side: int, present: Battle) -> Battle:
    """Each card that the enemy still holds is the deck's first, so that only their number can be told."""
    state, enemy = battle.state, 1 - side
    hand = tuple(0 if card in present.state.hands[enemy] else card for card in state.hands[enemy])
    return battle.replace(hands=for_side(state.hands, enemy, hand), dealt=for_side(state.dealt, enemy, ()))


def spheres_of(battle: Battle, models: list[str]) -> tuple[Mark, ...]:
    spheres = [origin.buffer(reach) for origin, reach in commanders.spheres(battle, models)]
    return (Zone(shapely.union_all(spheres).intersection(battle.terrain.outline), Tone.OWN),) * bool(spheres)


def _is_playable(battle: Battle, side: int, effect: Effect | str, in_sphere: bool) -> Verdict:
    if not effect:
        return refused("11.1", "The card has no such effect")
    if isinstance(effect, str):
        has_sphere = commanders.spheres(battle, battle.of_side(side))
        return (
            ALLOWED
            if has_sphere or not in_sphere
            else refused("11.1", "You have no sphere of influence on the table")
        )
    if effect.to == "player" or effects.targets(battle, side, effect, in_sphere):
        return ALLOWED
    return refused("11.1", f"It has no target{' in your spheres of influence' * in_sphere}")


def _lay_down(play: Play, side: int, slot: int, moment: str, in_sphere: bool) -> None:
    card = play.now.setup.deck[effects.discard(play, side, slot)]
    also = (moment, *_sphere_rules(play.now, side) * in_sphere)
    name = play.now.side_name(side)
    play.log(
        Event(f"{name} plays {card.name}", "11.1", side, also=also, reveals=f"{name} has shown a card since.")
    )


async def _choose_target(
    battle: Battle, side: int, effect: Effect, targets: list[str], in_sphere: bool
) -> list[str]:
    options = []
    for target in targets:
        if (garrison := garrisons.named_by(target)) is None:
            options.append(
                Option(
                    target,
                    _name(battle, target),
                    pieces=tuple(battle.members(target)),
                    report=_odds(battle, target, effect),
                )
            )
        else:
            shape = battle.terrain.shapes[garrison]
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
    return [answer.option] * (answer.option != "back")


def _odds(battle: Battle, squad: str, effect: Effect) -> Report | None:
    if effect.does is not Verb.STRIKE:
        return None
    attack = effects.strike(battle, squad, effect)
    chart = damage_chart(capped(odds(attack), attack.target.dp or 1), "destroyed")
    return Report(
        "If you play it",
        f"On the most damaged model of {battle.squad_name(squad)}.",
        tuple(attack_rows(attack)),
        chart,
    )


def _name(battle: Battle, target: str) -> str:
    garrison = garrisons.named_by(target)
    return battle.squad_name(target) if garrison is None else garrisons.title(battle, garrison)


def _sphere_rules(battle: Battle, side: int) -> tuple[str, ...]:
    sources = [model for model in battle.of_side(side) if commanders.spheres(battle, [model])]
    return tuple(sorted({"11.3" if battle.commands(model) else "11.2" for model in sources}))
