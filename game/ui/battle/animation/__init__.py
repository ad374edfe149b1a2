"""Showing what has just happened: moves, shots and dice.

- `playback`: goes through some events, at the pace that `timing` sets. As it does, `tokens` and `scenery`
  bring the old scene up to date, and `volleys` finds the shots that the dice are for.
- `effects` draws a playback, and `soundtrack` plays its sounds.
- `animator`: starts a playback for each change in a battle, and `hurry` is the key that speeds it up.
"""
