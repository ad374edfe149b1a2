"""Which weapons may fire at what, and with what attack (3). The dice themselves are in `army.attack`.

- `weapons`: whether a weapon may fire at all, as after moving (1.9) or disembarking (4.2).
- `targeting`: a shot at a model, with range, fire arc, sight (3.2), AA (5.5) and Area weapons (12.4).
- `garrison_targeting`: a shot at a garrison (8.1), or at infantry deep inside a building.
- `targets`: the stats of a model or a garrison as a target.
- `reaction_fire`: which weapons may react to a move (5.5, 12.6).
- `flame`: what Flame weapons do to garrisons and to friends inside (12.6).
- `matchup`: one unit's attacks on another with no table, for comparing units.
"""
