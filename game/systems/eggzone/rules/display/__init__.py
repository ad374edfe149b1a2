"""What the window shows of a battle, as plain data. Nothing here draws, or changes the battle.

- `scene`: the whole table, with its models, markers and scores.
- `markers`: the mission's markers, and who would hold each focal point (9.4).
- `briefing`: the mission and its scoring, in words (9).
- `roster`: an army's battlegroups and squads.
- `roles`: what a unit is for, in a few words.
- `hand`: the faces of command cards, and what each could be played on (11.1).
- `card_targets`: what a card would do to each of its targets.
- `stat_card`: the stat card of a unit or a model.
- `glossary`: what each figure and keyword means.
- `sight_tool`: line of sight and cover, from any model or point (3.2, 3.3).
- `movement`: the preview of a move (2).
- `captions`: what each guide on the table means.
- `move_notes`: the limits of a move, and warnings about where it ends.
- `consequences`: what a whole order gets and risks.
- `move_endings`: the buttons that finish a move.
- `shooting`: the preview of a volley (3).
- `targets`: the chance on everything that can be shot at.
- `refused_shots`: why a target cannot be shot, and what would make it legal.
- `weapon_rows`: the list of weapons, while a volley is aimed.
- `weapon_kinds`: what each weapon looks and sounds like.
- `attack_odds`: the rolls to hit and to damage, as rows of a report (3.3, 3.4).
- `roll_titles`: the titles and places of rolls of dice.
- `cqb`: the odds of a CQB fight (7.9).
- `searching`: the odds of a search (9.2, 9.3).
- `command_cards`: lasting effects, spheres of influence, and the odds of a card's strike (11).
"""
