"""What the window shows of a battle, as plain data. Nothing here draws, or changes the battle.

- `scene`: the whole table, with its models, markers and scores.
- `markers`: the mission's markers, and who would hold each focal point (9.4).
- `briefing`: the mission and its scoring, in words (9).
- `roster`: an army's battlegroups and squads.
- `roles`: what a unit is for, in a few words.
- `cards/`: command cards, their targets and their effects (11).
- `stat_card`: the stat card of a unit or a model.
- `glossary`: what each figure and keyword means.
- `sight_tool`: line of sight and cover, from any model or point (3.2, 3.3).
- `movement/`: the preview of a move, and the buttons that finish it (2).
- `captions`: what each guide on the table means.
- `consequences/`: what a whole order gets and risks.
- `shooting/`: the preview of a volley, its targets and its weapons (3).
- `roll_titles`: the titles and places of rolls of dice.
- `cqb`: the odds of a CQB fight (7.9).
- `searching`: the odds of a search (9.2, 9.3).
"""
