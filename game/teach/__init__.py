"""The teaching that all games share: lessons, the coach, and the rule reference with its diagrams.

A game takes part by supplying a `Subject`.
"""
