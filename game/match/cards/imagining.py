"""Asking a side about its cards ahead of time, in a game that holds only what that side knows."""

from collections.abc import Iterable

from game.bot.advice import Strength
from game.bot.bot import Bot
from game.engine.answers import Pick
from game.engine.cards import CardTarget
from game.engine.dice import Dice
from game.engine.game import AnyGame, Checkpoint, Game, Step
from game.match.cards.order import CardPlay


def at_card_play(game: AnyGame, side: int, drafted: Iterable[CardPlay] = ()) -> AnyGame:
    """Return a game in which a side is asked to play a card, without those that it has drafted."""
    ruleset, (kept, _) = game.ruleset, slots_in_hand(game, side, drafted)
    now = ruleset.at_card_play(ruleset.seen_by(game.now, side, game.now), side, kept)
    return Game(ruleset, game.setup, Step(Checkpoint(now.state, Dice(0))))


def slots_in_hand(game: AnyGame, side: int, drafted: Iterable[CardPlay]) -> tuple[list[int], list[int]]:
    """Return the slots of the cards that a side keeps, and of those that it has drafted."""
    hand = game.scene.sides[side].hand or ()
    kept, taken = list(range(len(hand))), []
    for play in drafted:
        taken.append(next(slot for slot in kept if hand[slot] == play.card))
        kept.remove(taken[-1])
    return kept, taken


def likeliest_target(game: AnyGame, side: int, slot: int, use: int, seed: int) -> CardTarget | None:
    """Return the target that the computer would choose for a card, or None if every one is doubtful."""
    imagined = at_card_play(game, side)
    targets = game.ruleset.card_reach(imagined.now, side, slot, use).targets
    sensible = [target for target in targets if not target.doubt]
    if len(sensible) <= 1:
        return next(iter(sensible), None)
    assert imagined.decision is not None
    option = next(option for option in imagined.decision.options if option.card == (slot, use))
    imagined.answer(Pick(option.id))
    advised = Bot(seed, Strength.HARD).answer(imagined.decision, imagined.now)
    return next((target for target in sensible if Pick(target.id) == advised), sensible[0])
