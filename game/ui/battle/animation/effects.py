"""Drawing a playback on the table: its models, and the effects under and over them."""

from dataclasses import replace

import pygame

from game.draw import palette, shapes
from game.draw.effects import blasts, models, results
from game.draw.effects.brush import Brush
from game.draw.effects.curves import ease_in_out, phase
from game.draw.effects.weapons import draw_shots
from game.draw.effects.wrecks import draw_scars, scars_of
from game.draw.markers import draw_markers
from game.draw.tokens import draw_token, draw_tokens
from game.draw.viewport import Viewport
from game.engine.events import BlastKind, Event, Fired, HeadlineKind, Landed, Moved, Removed
from game.engine.scene import Token
from game.ui.battle.animation.playback import Playback, RunningEffect
from game.ui.battle.animation.timing import TOUCHDOWN
from game.ui.battle.animation.tokens import along_route

_EMERGES = 0.4  # the share of its move over which a model comes out of hiding
_CARD_RING_GAP = 0.5  # inches between a card's target and the ring that marks it


def draw_playback(surface: pygame.Surface, view: Viewport, playback: Playback, is_calm: bool = False) -> None:
    """Draw the models, markers and effects. `is_calm` leaves out flashes and particles."""
    brush, tokens = Brush(surface, view), dict(playback.tokens)
    live = [running for running in playback.running_effects if running.progress < 1]
    for running in playback.running_effects:
        _draw_new_scars(brush, running, is_calm)
    for running in live:
        if not is_calm:
            _draw_dust(brush, running)
        _draw_coming_and_going(brush, running, tokens, is_calm)
    airborne = [] if is_calm else [pair for running in live for pair in _between_air_and_ground(running)]
    for token, _ in airborne:
        tokens.pop(token.id, None)
    draw_tokens(surface, view, tokens.values())
    draw_markers(surface, view, playback.scene.table, playback.scene.markers, tokens.values())
    for token, height in airborne:
        models.draw_aircraft_at_height(brush, token, height)
    _draw_cards_target(surface, view, playback)
    if playback.volley:
        draw_volley(surface, view, playback.volley)
    for running in live:
        (_draw_calmly if is_calm else _draw_fire)(brush, running)
    for running in live:
        for at, amount in running.hurt.items():
            results.draw_damage(brush, at, amount, running.progress, rises=not is_calm)


def draw_volley(surface: pygame.Surface, view: Viewport, volley: Event) -> None:
    """Draw the lines from a volley's shooters to their targets, in their side's colour."""
    if isinstance(volley.effect, Fired):
        for line in dict.fromkeys(volley.effect.lines):
            results.draw_line_of_fire(Brush(surface, view), line, view.sides[volley.side or 0])


def _draw_cards_target(surface: pygame.Surface, view: Viewport, playback: Playback) -> None:
    """Ring the target of the card that is being played, if one is."""
    news = playback.event.headline if playback.event else None
    if news and news.kind is HeadlineKind.CARD and news.at:
        reach = max((token.reach for token in playback.tokens.values() if token.at == news.at), default=1.0)
        radius = (reach + _CARD_RING_GAP) * view.ppi
        shapes.ring(surface, view.to_pixels(news.at), radius, palette.WARN, 3 * view.scale)


def _draw_new_scars(brush: Brush, running: RunningEffect, is_calm: bool) -> None:
    for scar in scars_of([running.event]):
        start = 0.9 if scar.wreck and scar.wreck.falls and not is_calm else 0.1
        draw_scars(brush.surface, brush.view, [scar], phase(running.action, start, min(start + 0.4, 1)))


def _draw_dust(brush: Brush, running: RunningEffect) -> None:
    if isinstance(effect := running.event.effect, Landed):
        progress = running.progress if effect.is_take_off else phase(running.progress, 0.1, 1)
        for token in _tokens_of(running, effect.pieces):
            blasts.draw_dust(brush, token.at or (0, 0), token.radius, progress)


def _draw_coming_and_going(
    brush: Brush, running: RunningEffect, tokens: dict[str, Token], is_calm: bool
) -> None:
    """Draw the models that are fading in or out, and take any that are among `tokens` out of it.

    They are drawn first, so that they pass under their transport.
    """
    effect, action, fading = running.event.effect, running.action, []
    if isinstance(effect, Moved) and action < _EMERGES:
        for route in effect.routes:
            if (was := running.tokens.get(route.piece)) and (was.at is None or was.indoors):
                fading.append((tokens.pop(route.piece), action / _EMERGES))
    elif isinstance(effect, Removed) and effect.routes:
        for route in (route for route in effect.routes if route.piece in running.tokens):
            token = along_route(running.tokens[route.piece], route, action)
            fading.append((token, 1 - phase(action, 0.55, 1)))
    elif isinstance(effect, Removed) and (is_calm or not (effect.wreck and effect.wreck.falls)):
        gone = [token for token in _tokens_of(running, effect.pieces) if not token.indoors]
        fading = [(token, 1 - phase(action, 0.15, 0.6 if effect.blast else 1)) for token in gone]
    for token, opacity in fading:
        if opacity:
            draw_token(brush.surface, brush.view, token, round(255 * opacity))


def _between_air_and_ground(running: RunningEffect) -> list[tuple[Token, float]]:
    """Return each aircraft that an event is landing or lifting, with its height from 0 to 1."""
    if not isinstance(effect := running.event.effect, Landed):
        return []
    done = running.action if effect.is_take_off else phase(running.action, 0, TOUCHDOWN)
    height = ease_in_out(done if effect.is_take_off else 1 - done)
    return [(token, height) for token in _tokens_of(running, effect.pieces) if done < 1]


def _draw_fire(brush: Brush, running: RunningEffect) -> None:
    progress = running.progress
    match running.event.effect:
        case Fired() as fired:
            draw_shots(brush, fired, progress)
        case Removed(pieces, at, blast, wreck=wreck) if at and wreck and wreck.falls:
            fall = running.age / running.timing.effect
            for token in _tokens_of(running, pieces):
                models.draw_falling_aircraft(brush, replace(token, at=at), fall)
            blasts.draw_blast(brush, BlastKind.EXPLOSION, at, 0.8 * blast, phase(progress, 0, 0.55))
            landing = phase(progress, running.timing.effect / running.timing.life, 1)
            blasts.draw_dust(brush, at, wreck.radius, landing)
            blasts.draw_blast(brush, BlastKind.EXPLOSION, at, 0.6 * blast, landing)
        case Removed(_, at, blast, kind) if at and blast:
            blasts.draw_blast(brush, kind, at, blast, progress)
        case Removed(_, at, wreck=wreck) if at and wreck:
            blasts.draw_hit(brush, at, progress)
    for place in running.hurt:
        blasts.draw_hit(brush, place, progress)


def _draw_calmly(brush: Brush, running: RunningEffect) -> None:
    if isinstance(effect := running.event.effect, Removed) and effect.at and (effect.blast or effect.wreck):
        results.draw_blast_outline(brush, effect.at, max(effect.blast, 1))


def _tokens_of(running: RunningEffect, pieces: tuple[str, ...]) -> list[Token]:
    """Return those of some pieces that were on the table when an event began."""
    return [token for token in map(running.tokens.get, pieces) if token and token.at]
