"""Which sounds an event makes, and where on the table they come from."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from game.engine.events import BlastKind, Event, Fired, HeadlineKind, Landed, Moved, Removed, WeaponKind
from game.engine.scene import Token
from game.sound.catalogue import Sound
from game.table.measure import Point, length

_WEAPONS = {
    WeaponKind.GUN: Sound.GUN,
    WeaponKind.RAILGUN: Sound.RAILGUN,
    WeaponKind.GATLING: Sound.GATLING,
    WeaponKind.MISSILE: Sound.MISSILE,
    WeaponKind.PLASMA: Sound.PLASMA,
    WeaponKind.FLAME: Sound.FLAME,
    WeaponKind.BEAM: Sound.BEAM,
    WeaponKind.ARTILLERY: Sound.ARTILLERY,
    WeaponKind.MELEE: Sound.MELEE,
}
_GAINS = {HeadlineKind.FIND, HeadlineKind.EXTRACTION, HeadlineKind.POINT_TAKEN}
_SMALL_BLAST, _LARGE_BLAST = 1.0, 2.0  # radii in inches


class PlacedSound(NamedTuple):
    """A sound, and the point of the table that it comes from, if it has one."""

    sound: Sound
    at: Point | None = None


def opening_sounds(event: Event) -> list[PlacedSound]:
    """Return the sounds of an event's start: its dice, and a secret being turned face up."""
    sounds = [PlacedSound(Sound.DICE)] if event.dice else []
    if event.reveals:
        sounds.append(PlacedSound(Sound.CARD))
    return sounds


def outcome_sounds(event: Event, tokens: Mapping[str, Token]) -> list[PlacedSound]:
    """Return the sounds of an event's effect and of its headline."""
    sounds = [effect] if (effect := _effect_sound(event, tokens)) else []
    if event.headline and event.headline.kind is not HeadlineKind.CARD:  # a card has its own sound
        sounds.append(PlacedSound(Sound.GAIN_STING if event.headline.kind in _GAINS else Sound.LOSS_STING))
    return sounds


def most_important_sound(events: Iterable[Event], tokens: Mapping[str, Token]) -> PlacedSound | None:
    """Return the one sound that best stands for some events, if they make any."""
    sounds = (placed for event in events for placed in opening_sounds(event) + outcome_sounds(event, tokens))
    return max(sounds, key=lambda placed: (placed.sound.role, placed.sound.loudness), default=None)


def _effect_sound(event: Event, tokens: Mapping[str, Token]) -> PlacedSound | None:
    match event.effect:
        case Moved() as moved:
            return _movement_sound(moved, tokens)
        case Landed(pieces, is_take_off):
            at = next((tokens[piece].at for piece in pieces if piece in tokens), None)
            return PlacedSound(Sound.LIFT_OFF if is_take_off else Sound.LANDING, at)
        case Fired(lines, weapon):
            return PlacedSound(_WEAPONS[weapon], lines[0][0] if lines else None)
        case Removed() as removed if removed.blast:
            return PlacedSound(_blast_sound(removed), removed.at)
        case Removed(at=at) if at:  # pieces that only go aboard or indoors have no place
            return PlacedSound(Sound.CASUALTY, at)
    return None


def _movement_sound(moved: Moved, tokens: Mapping[str, Token]) -> PlacedSound | None:
    if not (routes := [route for route in moved.routes if length(route.path)]):
        return None
    if moved.flying:
        sound = Sound.AIRCRAFT
    elif any(tokens[route.piece].has_engine for route in routes if route.piece in tokens):
        sound = Sound.GROUND_ENGINE
    else:
        sound = Sound.FOOTSTEPS
    return PlacedSound(sound, routes[0].path[-1])


def _blast_sound(removed: Removed) -> Sound:
    if removed.kind is BlastKind.COLLAPSE:
        return Sound.COLLAPSE
    if removed.kind is BlastKind.CLASH:
        return Sound.CLOSE_COMBAT
    if removed.blast < _SMALL_BLAST:
        return Sound.SMALL_EXPLOSION
    return Sound.EXPLOSION if removed.blast < _LARGE_BLAST else Sound.LARGE_EXPLOSION
