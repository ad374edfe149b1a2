"""A replay's bar along the top, and its controls along the bottom."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from game.draw import palette
from game.engine.replay import SET_UP
from game.engine.scene import Scene
from game.ui.replay import timeline
from game.ui.replay.controller import ReplayController
from game.ui.replay.timeline import Timeline
from game.ui.widgets import Action, Ui, last, split, trimmed

CONTROLS_HEIGHT = timeline.HEIGHT + 62
_PACES = [(1, "1×"), (2, "2×"), (4, "4×")]

_StepButton = tuple[str, str, int, str, Action]  # an id, a label, its size, a tip and an action


def draw_top_bar(
    ui: Ui, rect: FRect, scene: Scene, links: Sequence[tuple[str, str, Action]], show_score: Action
) -> FRect:
    """Draw the bar, and return the room that is left in it."""
    ui.fill(rect, palette.PANEL)
    row = rect.inflate(-36, 0)
    for name, label, action in links:
        row = trimmed(row, right=ui.link(f"replay/{name}", row, label, action, 13, palette.DIM) + 18)
    row = trimmed(row, left=ui.text("REPLAY", row, 15, bold=True) + 30, right=16)
    for side in (1, 0):
        words = f"{palette.SYMBOLS[side]} {scene.sides[side].name:.22}  {scene.sides[side].score}"
        width = ui.text(words, row, 14, ui.sides[side], True, "right")
        ui.add(f"score {side}", last(row, width), show_score, "How the score came about", label=words)
        row = trimmed(row, right=width + 30)
    return trimmed(row, left=ui.text(scene.table.name, row, 14, palette.DIM) + 22)


def draw_controls(
    ui: Ui, rect: FRect, controller: ReplayController, strip: Timeline, play_on: Action
) -> None:
    replay, position = controller.replay, controller.position
    ui.box(rect, radius=9)
    strip.draw(ui, FRect(rect.x + 20, rect.y + 8, rect.w - 40, timeline.HEIGHT), position)
    row = FRect(rect.x + 14, rect.bottom - 46, rect.w - 28, 36)
    can_branch = replay.can_branch(position)
    ui.button(
        "replay/play on",
        last(row, 160),
        "Play on from here",
        play_on if can_branch else None,
        tip="Start a separate game from this position"
        if can_branch
        else "The game ended here. Step back first",
    )
    paces = last(trimmed(row, right=176), 128).inflate(0, -8)
    ui.choice(
        "replay/pace", paces, _PACES, controller.pace, partial(setattr, controller, "pace"), 12, palette.DIM
    )
    buttons = FRect(0, row.y, 420, row.h).move_to(centerx=row.centerx)
    _draw_playback_buttons(ui, buttons, controller)
    _draw_caption(ui, trimmed(row, left=6, right=row.right - buttons.left + 12), controller)


def _draw_playback_buttons(ui: Ui, row: FRect, controller: ReplayController) -> None:
    replay, play = controller.replay, FRect(0, row.y, 88, row.h).move_to(centerx=row.centerx)
    back: list[_StepButton] = [
        ("start", "Start", 13, "The start. Key: Home", partial(controller.jump, 0)),
        ("back", "‹‹", 20, "Back one activation. Key: ←", partial(controller.by_activation, -1)),
        ("step back", "‹", 20, "Back one step. Key: ↑", partial(controller.by_checkpoint, -1)),
    ]
    forward: list[_StepButton] = [
        ("step on", "›", 20, "On one step. Key: ↓", partial(controller.by_checkpoint, 1)),
        ("on", "››", 20, "On one activation. Key: →", partial(controller.by_activation, 1)),
        ("end", "End", 13, "The end. Key: End", partial(controller.jump, replay.last)),
    ]
    for buttons, room, can_move in (
        (back, trimmed(row, right=row.right - play.left + 6), controller.position or controller.playback),
        (forward, trimmed(row, left=play.right - row.left + 6), controller.position < replay.last),
    ):
        for (name, label, size, tip, action), cell in zip(buttons, split(room, 3, 4), strict=True):
            ui.button(
                f"replay/{name}",
                cell,
                label,
                action if can_move else None,
                tip=tip,
                size=size,
            )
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
            title, colour = f"{palette.SYMBOLS[chapter.side]} {title}", ui.sides[chapter.side]
        scene = replay.scene(position)
        when = "Set-up" if chapter.turn == SET_UP else f"{scene.turn_word} {chapter.turn} of {scene.turns}"
        detail = f"{when} · {detail.lower()}"
        if position == replay.last:
            detail += " · as it now stands"
    ui.add("replay/caption", rect, label=f"{title}. {detail}")
    ui.text(title, FRect(rect.x, rect.y - 2, rect.w, 22), 15, colour, True)
    ui.text(detail, FRect(rect.x, rect.y + 19, rect.w, 18), 12, palette.DIM)
