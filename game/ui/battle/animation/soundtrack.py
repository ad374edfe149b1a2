"""The sound of a playback."""

from collections.abc import Iterable

from game.engine.events import Event
from game.engine.players import Computer, Person, Players
from game.engine.scene import Outcome, Scene
from game.sound.catalogue import Sound
from game.sound.events import PlacedSound, most_important_sound, opening_sounds, outcome_sounds
from game.sound.mixer import Mixer
from game.ui.battle.animation.timing import Cue, EventStage
from game.ui.camera import Camera


class Soundtrack:
    """Plays the sounds of events as they are shown, each from where it is in the window."""

    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self.camera: Camera | None = None  # the screen sets it. Without one, sounds come from the middle

    def follow(self, cue: Cue, scene: Scene) -> None:
        """Play the sounds of the stage that an event has reached."""
        if cue.stage is EventStage.START:
            self._play(opening_sounds(cue.event))
        elif cue.stage is EventStage.EFFECT:
            self._play(outcome_sounds(cue.event, scene.tokens))

    def sum_up(self, events: Iterable[Event], scene: Scene) -> None:
        """Play one sound for some events that are not animated."""
        if placed := most_important_sound(events, scene.tokens):
            self._play([placed])

    def announce(self, outcome: Outcome, players: Players) -> None:
        """Play the end of a game: a fanfare, unless it is drawn or the computer has beaten a person."""
        winner = outcome.winner
        is_sombre = winner is None or (
            isinstance(players[winner], Computer) and isinstance(players[1 - winner], Person)
        )
        self._mixer.play(Sound.DEFEAT if is_sombre else Sound.VICTORY)

    def _play(self, sounds: Iterable[PlacedSound]) -> None:
        for sound, at in sounds:
            if self.camera and at:
                view = self.camera.view
                self._mixer.play(sound, pan=2 * view.to_pixels(at)[0] / view.size[0] - 1)
            else:
                self._mixer.play(sound)
