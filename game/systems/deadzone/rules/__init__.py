"""The rules of Deadzone, a game of a few models a side on a board of cubes. Their numbers start with D.

The code is in layers, and each imports only those listed before it:

- `army`: the types of model, and which forces are legal.
- `state`: the set-up and the position, as frozen data.
- `queries`: who sees whom, what a blast reaches, and the dice tests. They change nothing.
- `drawing`: where models are shown in their cubes, and the side views in previews.
- `effects`: what an attack does to a model.
- `actions`: what the active model can do. Each action has its own verdict, preview and rolls.
- `steps`: deployment, and the sequence of rounds and turns.
- `display`: the scene and the stat cards. It and `steps` do not import each other.
- `ruleset`: the one object through which the engine reaches all of this.
"""
