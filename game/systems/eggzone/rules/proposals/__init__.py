"""The paths, formations and volleys that the game suggests, to a person or to the computer player.

A proposal is only a suggestion. The queries still decide what is legal.

- `paths`: paths for one model (2.2).
- `formation`: paths for a whole squad, which keep its coherency (1.8).
- `closing_up`: paths that bring every model in reach of a transport or a garrison (4.4.3, 7.2).
- `landing_spots`: where an aircraft can land on a leg, and the nearest such place (5.2, 5.3).
- `entry`: where a squad goes as it enters the table (2.1).
- `advance`: the safe move towards the mission that is proposed for it.
- `facing`: which way each model ends a move, so that its weapons bear (1.9).
- `goals`: the places that a squad has reason to head for (9).
- `shooting`: the likely damage of a volley, and how to share its weapons among targets (3.2).
- `aiming`: what a click on a target means for each weapon (3.2).
- `losses`: what each squad or garrison stands to lose by a volley.
- `firing_positions`: where a model could move to and still fire a weapon (1.9).
- `return_fire`: the fire that an enemy could bring on a squad, with or without moving.
- `air_danger`: how much of an aircraft that fire could destroy, wherever its flight ends.
- `runs`: the attack runs that are worth trying, and where a fast mover should wait (6.2, 6.4).
- `turn_order`: which battlegroup, and which of its squads, had best act next (1.9, 1.15).
- `worth`: what a model is worth destroying, with its passengers, its commander and its objective.
- `holding_fire`: the proposed volley, without the weapons that are better kept for later (5.5).
"""
