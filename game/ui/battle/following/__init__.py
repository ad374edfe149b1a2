"""The camera's following of the action.

- `focus`: the places that must stay in view. `decision_focus`, `event_focus` and `group_focus` find them for
  `action`, and `landmarks` adds what a player steers by.
- `framing`: where the camera shows a focus best. `group_framing` is for a battlegroup's go, and
  `wide_framing` for the times when no squad acts.
- `follower`: when it goes there. `aiming_picture` reads a press by the view that it was aimed by.
- `edge_pan`: panning during a drag.
"""
