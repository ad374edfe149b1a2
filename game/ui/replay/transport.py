"""The panel at the foot of a replay: its timeline, over a caption and the buttons that move through it."""

from functools import partial

import pygame
from pygame import FRect

from game.draw import palette
from game.draw.palette import with_symbol
from game.engine.replay import SET_UP
from game.ui.battle.docks.places import GAP, Places
from game.ui.replay.controller import ReplayController
from game.ui.replay.timeline import Timeline
from game.ui.widgets import Action, Ui, last, split, trimmed

_WIDEST = 940
_PAD, _TIMELINE_PAD, _ROW_HEIGHT = 8, 18, 30
_BUTTONS_WIDTH, _PLAY_WIDTH, _PACES_WIDTH, _PLAY_ON_WIDTH = 322, 66, 104, 128
_PACES = [(1, "1×"), (2, "2×"), (4, "4×")]

_StepButton = tuple[str, str, int, str, Action]  # an id, a label, its size, a tip and an action


class Transport:
    """The floating panel with a controller's timeline and buttons."""

    def __init__(self, controller: ReplayController, play_on: Action) -> None:
        self._controller, self._play_on = controller, play_on
        self.timeline = Timeline(controller.replay, controller.watch)

    @property
    def height(self) -> float:
        return self.timeline.height + _ROW_HEIGHT + 2 * _PAD + 3

    def draw(self, ui: Ui, places: Places) -> FRect:
        """Draw the panel as near to the middle as the small map allows, and return its rect."""
        controller, corner = self._controller, places.small_map
        room = FRect(corner.right + GAP, corner.y, places.hand.right - corner.right - GAP, corner.h)
        rect = FRect(0, 0, min(room.w, _WIDEST), self.height)
        rect = rect.move_to(midbottom=(ui.rect.centerx, room.bottom)).clamp(room)
        state = controller.position, controller.playback is None, controller.is_playing, controller.pace
        key = state, controller.replay.share_read, self.timeline.pointed_chapter(ui.mouse)
        ui.floating_panel("transport", rect, key, partial(self._paint, ui, rect))
        return rect

    def _paint(self, ui: Ui, rect: FRect) -> None:
        controller = self._controller
        ui.box(rect, radius=10)
        strip = FRect(rect.x, rect.y + _PAD, rect.w, self.timeline.height).inflate(-2 * _TIMELINE_PAD, 0)
        self.timeline.draw(ui, strip, controller.position)
        row = FRect(rect.x + _PAD, rect.bottom - _PAD - _ROW_HEIGHT, rect.w - 2 * _PAD, _ROW_HEIGHT)
        self._draw_play_on(ui, last(row, _PLAY_ON_WIDTH))
        paces = last(trimmed(row, right=_PLAY_ON_WIDTH + 2 * GAP), _PACES_WIDTH).inflate(0, -6)
        set_pace = partial(setattr, controller, "pace")
        ui.choice("replay/pace", paces, _PACES, controller.pace, set_pace, 11, palette.DIM)
        buttons = FRect(0, row.y, _BUTTONS_WIDTH, row.h).move_to(centerx=row.centerx)
        buttons.right = min(buttons.right, paces.left - 2 * GAP)
        _draw_playback_buttons(ui, buttons, controller)
        _draw_caption(ui, trimmed(row, _TIMELINE_PAD - _PAD, row.right - buttons.left + GAP), controller)

    def _draw_play_on(self, ui: Ui, rect: FRect) -> None:
        action, tip = None, "The game ended here. Step back first"
        if self._controller.replay.can_branch(self._controller.position):
            action, tip = self._play_on, "Start a separate game from this position"
        ui.button("replay/play on", rect, "Play on from here", action, tip=tip, size=12.5)


def _draw_playback_buttons(ui: Ui, row: FRect, controller: ReplayController) -> None:
    replay, play = controller.replay, FRect(0, row.y, _PLAY_WIDTH, row.h).move_to(centerx=row.centerx)
    back: list[_StepButton] = [
        ("start", "Start", 11, "The start. Key: Home", partial(controller.jump, 0)),
        ("back", "‹‹", 18, "Back one activation. Key: ←", partial(controller.by_activation, -1)),
        ("step back", "‹", 18, "Back one step. Key: ↑", partial(controller.by_checkpoint, -1)),
    ]
    forward: list[_StepButton] = [
        ("step on", "›", 18, "On one step. Key: ↓", partial(controller.by_checkpoint, 1)),
        ("on", "››", 18, "On one activation. Key: →", partial(controller.by_activation, 1)),
        ("end", "End", 11, "The end. Key: End", partial(controller.jump, replay.last)),
    ]
    for buttons, room, can_move in (
        (back, trimmed(row, right=row.right - play.left + 4), controller.position or controller.playback),
        (forward, trimmed(row, left=play.right - row.left + 4), controller.position < replay.last),
    ):
        for (name, label, size, tip, action), cell in zip(buttons, split(room, 3, 2), strict=True):
            ui.button(f"replay/{name}", cell, label, action if can_move else None, tip=tip, size=size)
    label = "Pause" if controller.is_playing else "Play"
    ui.button(
        "replay/play",
        play,
        label,
        controller.toggle_play,
        accent=palette.LINK,
        tip="Key: Space",
        keys=(pygame.K_SPACE,),
    )


def _draw_caption(ui: Ui, rect: FRect, controller: ReplayController) -> None:
    replay, position = controller.replay, controller.position
    chapter = controller.chapter
    title, colour = "" if position else "The start", palette.TEXT
    detail = f"Step {position} of {replay.last}"
    if position == replay.last and replay.outcome:
        title, detail = replay.outcome.headline, replay.outcome.reason
    elif chapter:
        title = chapter.title
        if chapter.side is not None:
            title, colour = with_symbol(chapter.side, title), ui.sides[chapter.side]
        scene = replay.scene(position)
        when = "Set-up" if chapter.turn == SET_UP else f"{scene.turn_word} {chapter.turn} of {scene.turns}"
        detail = f"{when} · {detail.lower()}"
        if position == replay.last:
            detail += " · as it now stands"
    ui.add("replay/caption", rect, tip=f"{title}\n{detail}", label=f"{title}. {detail}")
    ui.text(title, FRect(rect.x, rect.y - 1, rect.w, 18), 13.5, colour, True)
    ui.text(detail, FRect(rect.x, rect.y + 16, rect.w, 15), 11, palette.DIM)
