"""The field set-up: rolled terrain, missions, deployment zones and reserves, around an Egg Zone battle.

Numbers such as F2.4 are the paragraphs of `assets/rules/field-setup.toml`. A round there is an Egg Zone turn.

The stages before the battle, in order:

- `terrain`, with the pieces and their geometry in `scenery` (F2.1 to F2.3).
- `markers`: the six objective markers (F2.4).
- `missions`: the primary and secondary missions (F3).
- `zones`: deployment zones and the initiative (F5), with their rectangles in `areas`.
- `deployment`: deploying the armies (F6.1, F6.2).

During the battle:

- `reserves`: rolling for reserves (F6.3 to F6.5).
- `carrying`: carrying markers (F4.7).
- `scoring`: how the missions stand, and who wins (F3.3, F4).
- `display`: what is added to the scene, and `briefing`: the missions in words.

`ruleset` joins these to Egg Zone's rules. `state`, `changes`, `field` and `prompts` hold the types that they
share. `random_table` rolls a whole table with no players, and `random_points` picks places at random.
"""
