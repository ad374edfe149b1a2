"""Typing in real dice."""

import math
from functools import partial

import pygame
from pygame import FRect

from game.draw import palette, shapes
from game.engine.answers import Faces
from game.engine.decisions import Offer, Throw
from game.engine.events import FAILED, PASSED
from game.ui.battle.tools.base import BattleTool
from game.ui.widgets import Ui

_FACE_KEYS = {pygame.K_0 + face: face for face in range(1, 9)}
_DIE_SIZE, _BUTTON_SIZE, _DICE_PER_ROW = 24, 40, 12


class DiceTool(BattleTool):
    """The tool for a `Throw`: a tray in which the faces of real dice are typed or clicked."""

    def __init__(self, decision: Throw) -> None:
        self._decision = decision
        self._set_faces(())

    def add(self, face: int) -> None:
        self._set_faces((*self.faces, face)[: self._decision.count])

    def delete_last(self) -> None:
        self._set_faces(self.faces[:-1])

    def key(self, key: int, shift: bool) -> None:
        if 0 < _FACE_KEYS.get(key, 0) <= self._decision.die_faces:
            self.add(_FACE_KEYS[key])
        elif key == pygame.K_BACKSPACE:
            self.delete_last()

    def cancel(self) -> bool:
        had_faces = bool(self.faces)
        self._set_faces(())
        return had_faces

    def draw(self, ui: Ui, table: FRect) -> None:
        count, sides = self._decision.count, self._decision.die_faces
        height = math.ceil(count / _DICE_PER_ROW) * (_DIE_SIZE + 4) + _BUTTON_SIZE + 30
        box = FRect(0, 0, (sides + 1) * (_BUTTON_SIZE + 6) + 54, height).move_to(
            midbottom=(table.centerx, table.bottom - 8)
        )
        ui.floating_panel("tray", box, (count, sides, self.faces), partial(self._draw_tray, ui, box))

    def _draw_tray(self, ui: Ui, box: FRect) -> None:
        count, sides = self._decision.count, self._decision.die_faces
        ui.add("tray", box, label="".join(map(str, self.faces)))
        ui.box(box, palette.INK, palette.FAINT, 10)
        for i in range(count):
            row, place = divmod(i, _DICE_PER_ROW)
            centre = (
                box.centerx + (place - (min(count, _DICE_PER_ROW) - 1) / 2) * (_DIE_SIZE + 4),
                box.y + 24 + row * (_DIE_SIZE + 4),
            )
            face = self.faces[i] if i < len(self.faces) else 0
            ui.image(shapes.die(face, round(_DIE_SIZE * ui.scale), PASSED if face else FAILED, sides), centre)
        button = FRect(box.x + 14, box.bottom - _BUTTON_SIZE - 10, _BUTTON_SIZE, _BUTTON_SIZE)
        for face in range(1, sides + 1):
            is_hovered = ui.add(f"tray/{face}", button, partial(self.add, face))
            ui.image(
                shapes.die(
                    face, round((_BUTTON_SIZE if is_hovered else _BUTTON_SIZE - 4) * ui.scale), PASSED, sides
                ),
                button.center,
            )
            button = button.move(_BUTTON_SIZE + 6, 0)
        ui.button(
            "tray/back",
            FRect(button.topleft, (72, _BUTTON_SIZE)),
            "Delete",
            self.delete_last,
            tip="Backspace",
            size=13,
        )

    def _set_faces(self, faces: tuple[int, ...]) -> None:
        self.faces, answer = faces, Faces(faces)
        self.offers = (
            Offer("faces", "Use these dice", answer, self._decision.check(answer), is_likely=True),
            Offer("roll", "Roll them for me", self._decision.default()),
        )
