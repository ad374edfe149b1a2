"""The data of a battle: what is fixed at the start, and what changes in play. All of it is immutable.

- `battle`: `Battle`, which joins a set-up to a state. Nearly every rule takes one, so start here.
- `setup`: what is fixed, which is the table, the squads and the house rules. It also checks table size
  (1.10).
- `state`: what changes, which is the models, the objectives, the phase and the score.
- `upgrades`: bringing the set-ups of older saves and plans up to date.
- `changes`: the types that let mypy check an update to the state.
- `ids`: the id types of models, squads, battlegroups and targets.
- `position`: bases on terrain, for the rules that only measure, and aircraft height (5.1).
- `current_table`: the terrain as play has left it (8.4.1, 8.5.12), with a name for each garrison.
- `scenarios`: missions, and where their markers go on a table (9.1).
- `command_cards`: command cards and their effects (11.1).
- `table_limits`: warnings about a map that is not what the rules expect (1.10, 8.6.2).
"""
