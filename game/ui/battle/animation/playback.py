"""Animating events one after another, and pausing so that something can be seen."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from game.draw.effects.blasts import RUIN_SHOWS
from game.draw.effects.wrecks import scars_of
from game.engine.events import BlastKind, Event, Fired, Removed
from game.engine.scene import Scene, Token
from game.table.measure import Point
from game.ui.battle.animation import scenery
from game.ui.battle.animation.timing import SPEEDS, Cue, EventStage, Timing, timings_of
from game.ui.battle.animation.tokens import AnimatedTokens
from game.ui.battle.animation.volleys import volley_under_way


class Pause:
    """Time in which to see something coming. The animation setting stretches it, or cuts it out."""

    def __init__(self, seconds: float) -> None:
        self._seconds_left = seconds

    def tick(self, seconds: float, speed: str) -> bool:
        """Let some time pass, and return whether the pause is over."""
        if speed in SPEEDS:
            self._seconds_left -= seconds * SPEEDS[speed]
        else:
            self._seconds_left = 0
        return self._seconds_left <= 0


@dataclass
class RunningEffect:
    """An event whose effect has begun. Its smoke and dust may still hang while later events are shown."""

    event: Event
    timing: Timing
    tokens: Mapping[str, Token]  # as they stood just before it
    hurt: Mapping[Point, int]  # the damage that it tells of, by where that is shown
    age: float  # seconds since its effect began

    @property
    def action(self) -> float:
        """How far it has got through the part that the next event waits for, from 0 to 1."""
        return _share(self.age, self.timing.effect)

    @property
    def progress(self) -> float:
        """How far it has got through all that there is to see, from 0 to 1."""
        return _share(self.age, self.timing.life)


class Playback:
    """The animation of some events, from the scene before them. The game itself has already moved on."""

    def __init__(
        self,
        before: Scene,
        events: Sequence[Event],
        after: Scene | None = None,
        earlier: Sequence[Event] = (),
    ) -> None:
        """Begin at the first event. Ruins come from the scene `after`, and wrecks from the `earlier` log."""
        self.scene = before  # its terrain and turn keep up with the events. For the models, see `tokens`
        self.waiting = deque(events)  # the event being shown, and those still to come
        self.running_effects: list[RunningEffect] = []
        self.earlier_scars = scars_of(earlier)
        self.volley = volley_under_way(earlier)  # the shots whose dice and damage are being shown
        self._after, self._tokens = after or before, AnimatedTokens(before, after)
        self._timings = deque(timings_of(events))
        self._log = list(earlier)  # as far as the event being shown
        self._count = len(events)
        self._elapsed = 0.0
        self._stages = deque(EventStage)  # those that the present event has yet to reach
        self._cues: list[Cue] = []
        self._collapses: list[tuple[RunningEffect, Point]] = []  # those whose ruins have yet to show
        self._advance(0)

    @property
    def event(self) -> Event | None:
        return self.waiting[0] if self.waiting else None

    @property
    def tokens(self) -> Mapping[str, Token]:
        """The models, as they are at this moment of the animation."""
        if self.event and self.is_told:
            timing = self._timings[0]
            return self._tokens.during(self.event, _share(self._elapsed - timing.dice, timing.effect))
        return self._tokens.current

    @property
    def dice_progress(self) -> float:
        """How far the current event's dice have got, from 0 to 1. They come before its effect."""
        return _share(self._elapsed, self._timings[0].dice)

    @property
    def is_told(self) -> bool:
        """Whether the current event's dice have been read, so that its outcome may be shown."""
        return EventStage.EFFECT not in self._stages

    def tick(self, seconds: float) -> list[Cue]:
        """Let some time pass, and return the cues that have come since the last call."""
        self._advance(seconds)
        cues, self._cues = self._cues, []
        return cues

    def skip_to(self, index: int) -> None:
        """Go on to the start of the event at an index of those first given, without the cues before it."""
        while len(self.waiting) > self._count - index:
            self._elapsed = self._timings[0].total
            for running in self.running_effects:
                running.age += self._elapsed
            self._advance(0)
        self._cues = [cue for cue in self._cues if cue.event is self.event]

    def _advance(self, seconds: float) -> None:
        self._elapsed += seconds
        for running in self.running_effects:
            running.age += seconds
        while event := self.event:
            timing = self._timings[0]
            while self._stages and timing.time_of(self._stages[0]) <= self._elapsed:
                self._reach(Cue(event, self._stages.popleft()), timing)
            if self._elapsed < timing.total:
                break
            self._tokens.finish(event)
            self._elapsed -= timing.total
            self.waiting.popleft()
            self._timings.popleft()
            self._stages = deque(EventStage)
        while self._collapses and self._collapses[0][0].progress >= RUIN_SHOWS:
            self.scene = scenery.with_ruin(self.scene, self._after, self._collapses.pop(0)[1])

    def _reach(self, cue: Cue, timing: Timing) -> None:
        self._cues.append(cue)
        if cue.stage is EventStage.START:
            self._log.append(cue.event)
            if cue.event.opens_turn:
                self.scene = scenery.with_new_turn(self.scene, self._after)
            if cue.event.dice or cue.event.effect:  # mere words leave the line of fire on show
                self.volley = volley_under_way(self._log)
        else:
            self._tell(cue.event, timing)

    def _tell(self, event: Event, timing: Timing) -> None:
        """Begin an event's effect, and show what it changes."""
        if timing.life:
            age = self._elapsed - timing.dice
            running = RunningEffect(event, timing, dict(self._tokens.current), self._places_hurt(event), age)
            self.running_effects.append(running)
            if isinstance(blast := event.effect, Removed) and blast.kind is BlastKind.COLLAPSE and blast.at:
                self._collapses.append((running, blast.at))
        self._tokens.begin(event)
        self.scene = scenery.with_doors_changed(self.scene, event)
        if _hurts_terrain(event) and sum(map(_hurts_terrain, self.waiting)) == 1:
            self.scene = scenery.with_terrain_damage(self.scene, self._after)

    def _places_hurt(self, event: Event) -> dict[Point, int]:
        """Return the damage that an event tells of, by place. What it destroys needs no figure."""
        shots = self.volley.effect if self.volley else None
        struck = shots.lines[0][1] if isinstance(shots, Fired) and shots.lines and not shots.targets else None
        destroyed = event.effect.pieces if isinstance(event.effect, Removed) else ()
        hurt: dict[Point, int] = {}
        for dealt in (dealt for dealt in event.dealt if dealt.to not in destroyed):
            token = self._tokens.standing_for(dealt.to) if dealt.to else None
            if at := (token and token.at) if dealt.to else struck:
                hurt[at] = hurt.get(at, 0) + dealt.amount
        return hurt


def _hurts_terrain(event: Event) -> bool:
    return any(dealt.to is None for dealt in event.dealt)


def _share(elapsed: float, seconds: float) -> float:
    """Return how much of some seconds has passed, from 0 to 1."""
    if elapsed >= seconds:
        return 1.0
    return elapsed / seconds if elapsed > 0 else 0.0
