"""The steps of play, in the rulebook's order.

Steps roll the dice, ask the players and change the position.
"""
