"""A player's one card screen in a turn, as answers to the engine's several card decisions.

`order` is what the player says, and `run` gives each answer when the engine asks for it. `imagining` asks a
side about its cards ahead of time, on what that side knows.
"""
