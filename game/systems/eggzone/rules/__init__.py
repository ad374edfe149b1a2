"""The rules of Egg Zone 1.11. Numbers such as 4.4.2, in docstrings and verdicts, are its paragraphs.

The code is in layers, and each imports only those listed before it:

- `house_rules`: every figure and switch of the rules of play, which players may change.
- `army`: units, weapons, keywords and army lists.
- `state`: the set-up and the position, as frozen data. `Battle` joins the two.
- `queries`: what is allowed, how far a model may go, and who sees whom. They change nothing.
- `proposals`: the paths, formations and shots that the game suggests.
- `display`: scenes, previews and stat cards, as plain data for the window.
- `decisions`: the questions put to a player, each of which checks its answer.
- `steps`: what happens, in the rulebook's order. Only they roll dice and advance the game.
- `overlays`: planning aids drawn over the table. They and `steps` do not import each other.
- `ruleset`: the one object through which the engine reaches all of this.

To find a rule, search for its number. What it forbids is usually in `queries`, and what it makes happen is in
`steps`.
"""
