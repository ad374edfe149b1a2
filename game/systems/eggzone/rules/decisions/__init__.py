"""The questions that a player answers on the table, such as where to move or what to shoot.

A step awaits a decision. The decision checks the answer, proposes one, and previews the player's draft.

- `prompts`: the list of every kind of question.
- `battlegroup`: which battlegroup activates next (1.15).
- `movement`: where a squad moves (2).
- `turning`: the move that only turns a squad, to bring its weapons to bear (1.9).
- `placement`: where a squad's models are set down, when they may go anywhere in a region.
- `shooting`: which weapons fire at what (3.2).
- `legal_shots`: what those weapons may shoot at, and the check of a volley (3.2).
- `reaction_fire`: which weapons fire on a squad as it moves (5.5, 12.6).
- `attack_run`: a fast mover's line of flight (6.2, 6.3), and where it waits (6.4).
- `run_search`: the line that is proposed for it.
- `interception`: whether to intercept, the run proposed for that, and its risk to the enemy's run (6.2).
- `infantry`: what infantry do in a garrison, and where they stand (7.4, 7.7, 8.5.3).
- `site`: where one piece of terrain or one marker goes.
- `barricades`: where a Scattered Area Garrison goes (8.6).
- `searching`: whether a squad searches for an objective or intel (9.2, 9.3).
- `command_cards`: which card to play, and on what (11.1).
"""
