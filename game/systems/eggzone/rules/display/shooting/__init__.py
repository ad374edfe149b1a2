"""What a player is shown while aiming a volley (3).

- `preview`: the preview of a volley (3).
- `targets`: the chance on everything that can be shot at.
- `refused_shots`: why a target cannot be shot, and what would make it legal.
- `weapon_rows`: the list of weapons, while a volley is aimed.
- `weapon_kinds`: what each weapon looks and sounds like.
- `attack_odds`: the rolls to hit and to damage, as rows of a report (3.3, 3.4).
- `held_fire`: why a proposed volley leaves some weapons out.
"""
