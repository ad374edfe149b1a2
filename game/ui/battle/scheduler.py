"""What goes on in a battle while there is no input: animations, hints and the computer's play."""

from dataclasses import dataclass, field

from game.match.match import Match
from game.ui.battle.animation.animator import Animator
from game.ui.battle.animation.hurry import HurryKey
from game.ui.battle.cards.controller import CardController
from game.ui.battle.cards.cover import HandCover
from game.ui.battle.computer import ComputerPacer
from game.ui.battle.hint import HintController
from game.ui.battle.instrument_picker import InstrumentPicker
from game.ui.battle.story import StoryController


@dataclass(frozen=True)
class Scheduler:
    """Gives each frame's time to one thing: the animation, or else a hint, or else the computer."""

    match: Match
    animator: Animator
    computer: ComputerPacer
    hints: HintController
    instruments: InstrumentPicker
    hand: HandCover
    cards: CardController
    story: StoryController
    hurry: HurryKey = field(default_factory=HurryKey)

    @property
    def is_busy(self) -> bool:
        """Whether something is going on that needs frames without any input."""
        if self.animator.playback or self.animator.commentary.is_busy or self.hints.is_thinking:
            return True
        return self.computer.is_busy and not self._computer_must_wait

    def tick(self, seconds: float) -> None:
        self.animator.commentary.tick(seconds)
        seconds = self.hurry.tick(seconds)
        if self.animator.playback:
            if not self.story.hold_new_turn(seconds):
                self.animator.tick(seconds)
        elif self.hints.panel:
            self.hints.panel.poll()
        elif self.story.wait_for_reader(seconds):
            self.animator.linger(seconds)
        elif not self.animator.linger(seconds) and not self._computer_must_wait:
            self._hurry_discards()
            self.computer.tick(seconds)

    def release_hurry(self) -> None:
        """Stop hurrying, and skip ahead if the key was only tapped."""
        if self.hurry.release():
            self.skip_ahead()

    def skip_ahead(self) -> None:
        """Skip the animation, or else stop the computer from waiting to be watched."""
        if self.animator.playback:
            self.animator.skip()
        elif self.match.computer_turn:
            self.instruments.put_away()
            self.cards.cancel()
            self.hand.show(self.hand.is_screen_up)
            self.animator.stop_lingering()
            self.story.stop_waiting()
            self.computer.hurry()

    def _hurry_discards(self) -> None:
        """Have the computer discard and draw at once, while a person's card screen waits for that."""
        time = self.match.card_time
        if time and not (time.has_enemy_drawn or self.computer.is_paused):
            self.computer.hurry()

    @property
    def _computer_must_wait(self) -> bool:
        """Whether a person is measuring, refereeing or reading their cards."""
        is_reading = self.hand.is_open and not self.hand.is_screen_up
        return self.instruments.current is not None or is_reading or self.cards.aim is not None
