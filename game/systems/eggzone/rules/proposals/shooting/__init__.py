"""The volleys that the game suggests (3).

- `volleys`: the likely damage of a volley, and how to share its weapons among targets (3.2).
- `concentration`: the volley that keeps to one squad, unless spreading it does much more.
- `aiming`: what a click on a target means for each weapon (3.2).
- `losses`: what each squad or garrison stands to lose by a volley.
- `worth`: what a model is worth destroying, with its passengers, its commander and its objective.
- `holding_fire`: the proposed volley, without the weapons that are better kept for later (5.5).
"""
