"""The decisions of which command card to play, and on what (11.1)."""

from game.engine.decisions import Choose, Option, Prompt
from game.engine.marks import Mark
from game.systems.eggzone.rules.queries.command_cards import card_plays, is_playable
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import PrintedEffect


class CardTargetDecision(Choose):
    """A decision of what to play a command card on. It holds the card's effect for the computer player."""

    def __init__(
        self, prompt: Prompt, options: list[Option], guides: tuple[Mark, ...], effect: PrintedEffect
    ) -> None:
        super().__init__(prompt, options, guides)
        self.effect = effect


def card_options(battle: Battle, side: int) -> list[Option]:
    """Return an option for each way to play a card in the side's hand, by its Global or Sphere effect."""
    options = []
    for option_id, (slot, in_sphere) in card_plays(battle, side).items():
        effect = battle.setup.deck[battle.state.hands[side][slot]].effect(in_sphere)
        verdict = is_playable(battle, side, effect, in_sphere)
        options.append(Option(option_id, "Play", verdict, card=(slot, int(in_sphere))))
    return options
