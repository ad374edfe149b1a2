"""How long each event takes to show. Times are in seconds, at the normal speed.

An event is shown in up to three parts: its dice roll, then its effect plays and its words are told, and
then comes a beat in which to read any headline or result. An effect's smoke, dust and figures linger,
and the next event does not wait for them.
"""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from game.draw.effects.shot import IMPACT
from game.engine.events import (
    BlastKind,
    DiceLaid,
    Event,
    Fired,
    HeadlineKind,
    Landed,
    Moved,
    Removed,
    WeaponKind,
)
from game.table.measure import length

SPEEDS = {"slow": 0.55, "normal": 1.0, "fast": 2.2}
SHOT_LANDS = 0.7  # the share of a shot's effect after which it strikes
TOUCHDOWN = 0.7  # the share of a landing after which the aircraft is on the ground
HEADLINE_BEAT = 0.6
_CARD_BEAT = 1.5  # a card has no effect to watch, so the view rests on its target
_NEW_TURN_BEAT = 0.3

_DICE_SECONDS, _LAID_DICE_SECONDS = 0.36, 0.6  # a row stays in its box while the next one rolls
_RESULT_SECONDS = 0.4  # the least time for which the result of a roll stays in view
_LANDING_SECONDS, _TAKE_OFF_SECONDS = 0.35, 0.2
_LEAVING_SECONDS = 0.2  # for pieces that go without a blast
_BOARDING_SECONDS = 0.35  # for pieces that go into a transport or a building
_FALL_SECONDS = 0.85
_DAMAGE_SECONDS = 0.2  # for damage that destroys nothing
_SHOT_SECONDS = {
    WeaponKind.GUN: 0.35,
    WeaponKind.RAILGUN: 0.35,
    WeaponKind.GATLING: 0.4,
    WeaponKind.MISSILE: 0.6,
    WeaponKind.PLASMA: 0.45,
    WeaponKind.FLAME: 0.45,
    WeaponKind.BEAM: 0.4,
    WeaponKind.ARTILLERY: 0.7,
    WeaponKind.MELEE: 0.3,
}
_BLAST_SECONDS = {BlastKind.EXPLOSION: 0.4, BlastKind.COLLAPSE: 0.9, BlastKind.CLASH: 0.45}
# How long there is anything to see.
_BLAST_LIVES = {BlastKind.EXPLOSION: 1.1, BlastKind.COLLAPSE: 1.8, BlastKind.CLASH: 0.7}
_FALL_LIFE, _DUST_LIFE, _HIT_LIFE = 1.6, 0.7, 0.7


class EventStage(Enum):
    """A moment in the showing of an event. Every event reaches both, in this order."""

    START = auto()  # its dice, if it has any, begin to roll
    EFFECT = auto()  # its dice have been read: its effect begins, and its words and headline may be told


class Cue(NamedTuple):
    """Word that an event has reached a stage, for sounds and banners to follow."""

    event: Event
    stage: EventStage


class Timing(NamedTuple):
    """The seconds that each part of an event takes."""

    dice: float
    effect: float
    beat: float
    life: float  # from the start of the effect until the last of it has faded

    @property
    def total(self) -> float:
        return self.dice + self.effect + self.beat

    def time_of(self, stage: EventStage) -> float:
        """Return the seconds from the event's start to a stage."""
        return 0.0 if stage is EventStage.START else self.dice


def timings_of(events: Iterable[Event]) -> list[Timing]:
    """Return the timings of a run of events. The last is drawn out until every effect has faded."""
    timings, lingering = list(map(timing_of, events)), 0.0
    for timing in timings:
        lingering = max(lingering, timing.dice + timing.life) - timing.total
    if lingering > 0:
        timings[-1] = timings[-1]._replace(beat=timings[-1].beat + lingering)
    return timings


def timing_of(event: Event) -> Timing:
    effect = _effect_seconds(event)
    return Timing(_dice_seconds(event), effect, _beat_seconds(event, effect), _life(event, effect))


def _dice_seconds(event: Event) -> float:
    if not event.dice:
        return 0.0
    return _LAID_DICE_SECONDS if isinstance(event.effect, DiceLaid) else _DICE_SECONDS


def _beat_seconds(event: Event, effect_seconds: float) -> float:
    if event.headline:
        return _CARD_BEAT if event.headline.kind is HeadlineKind.CARD else HEADLINE_BEAT
    if event.opens_turn:
        return _NEW_TURN_BEAT
    has_result = event.result or (event.dice and not event.detail)
    return max(_RESULT_SECONDS - effect_seconds, 0.0) if has_result else 0.0


def _effect_seconds(event: Event) -> float:
    match event.effect:
        case Moved(routes):
            furthest = max((length(route.path) for route in routes), default=0)
            return min(0.2 + 0.035 * furthest, 0.7) if furthest else 0.0
        case Landed(is_take_off=is_take_off):
            return _TAKE_OFF_SECONDS if is_take_off else _LANDING_SECONDS
        case Fired(weapon=weapon):
            return _SHOT_SECONDS[weapon]
        case Removed(routes=routes) if routes:
            return _BOARDING_SECONDS
        case Removed(wreck=wreck) if wreck and wreck.falls:
            return _FALL_SECONDS
        case Removed(blast=blast, kind=kind):
            return _BLAST_SECONDS[kind] if blast else _LEAVING_SECONDS
    return _DAMAGE_SECONDS if event.dealt and not event.dice else 0.0


def _life(event: Event, effect_seconds: float) -> float:
    match event.effect:
        case Fired():
            return effect_seconds * SHOT_LANDS / IMPACT
        case Landed():
            return _DUST_LIFE
        case Removed(wreck=wreck) if wreck and wreck.falls:
            return _FALL_LIFE
        case Removed(blast=blast, kind=kind) if blast:
            return _BLAST_LIVES[kind]
        case Removed(wreck=wreck) if wreck:
            return _HIT_LIFE
    return _HIT_LIFE if event.dealt else effect_seconds
