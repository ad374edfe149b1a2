"""The paths, formations and volleys that the game suggests, to a person or to the computer player.

A proposal is only a suggestion. The queries still decide what is legal.

- `movement/`: paths, formations, landings and facings (2).
- `goals`: the places that a squad has reason to head for (9).
- `shooting/`: volleys, and what they are worth (3).
- `firing_positions`: where a model could move to and still fire a weapon (1.9).
- `return_fire`: the fire that an enemy could bring on a squad, with or without moving.
- `distant_fire`: the same for fast movers and passengers, by range alone.
- `air_danger`: how much of an aircraft return fire could destroy, wherever its flight ends.
- `runs`: the attack runs that are worth trying, and where a fast mover should wait (6.2, 6.4).
- `turn_order`: which battlegroup, and which of its squads, had best act next (1.9, 1.15).
"""
