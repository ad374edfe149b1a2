"""The table under the battle screen's panels.

- `view`: draws a session's table, from `board`'s cached layers and the `draft` over them. `labels` says what
  is named on it.
- `pointing`, `overlay_piece`: which model the mouse is on; which one an overlay is for.
- `free_place`, `table_below`: a place for a box, clear of the panels and of what matters.
- `small_map`, `status_strip`, `off_screen_marker`: the panels that say where things are.
"""
