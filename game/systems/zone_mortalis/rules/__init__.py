"""The rules of Zone Mortalis, a game of boarding actions in a ship. Their numbers start with Z.

The code is in layers, and each imports only those listed before it: `army`, `state`, `queries`, `proposals`,
`display`, `decisions`, `steps` and `ruleset`. Sight, coherency and casualties are in `systems/skirmish`.
"""
