"""Drafting orders with the mouse.

- `tool`: what each press, drag and key does to the draft.
- `press`: what the mouse has hold of.
- `ghosts`: the models in their planned places, and adjusting the move in focus.
- `aiming`: which volley is being aimed, and which presses aim it.
- `guides`: the marks that stay put during a drag, and the roster's scene.
- `pacing`: sharing the slow work out among the frames.
"""

from game.ui.battle.tools.order.tool import OrderTool

__all__ = ["OrderTool"]
