"""The table under the battle screen's panels, and the camera's following of the action on it.

- `view`: draws a session's table, from `board`'s cached layers, and `labels` says what is named on it.
- `pointing`: which model the mouse is on.
- `focus`: the places that must stay in view. `decision_focus` and `event_focus` find them, for `action`.
- `framing`: where the camera shows a focus best. `follower` says when it goes there, and `edge_pan` moves
  it during a drag.
- `free_place`: a place for a box, clear of the panels and the focus.
- `small_map`, `status_strip`, `off_screen_marker`: the panels that say where things are.
"""
