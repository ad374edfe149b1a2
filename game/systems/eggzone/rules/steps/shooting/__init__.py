"""Shooting (3).

- `squad_fire` asks a squad for its targets.
- `resolution` fires shots that have been aimed, and applies their damage.
- `rolls` rolls and logs the dice of any attack, a shot or not.
"""
