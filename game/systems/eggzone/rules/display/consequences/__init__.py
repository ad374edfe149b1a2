"""What a player gets by an order, and what they risk. Every figure comes from the rules' own queries.

- `plan`: what an order does, and the `Finding` that each of the other modules makes of it.
- `figures`: a loss in plain words, and the working of a volley.
- `mission`: focal points (9.4), objectives (9.2), searches, and a commander's sphere (11.3).
- `air_cover`: the points that its aircraft cover when the game ends (9.4.7).
- `shelter`: garrisons that are entered, left or in reach (7.2), and cover (3.3).
- `weapons`: the order's volleys, its other targets, and the shots that it gives up.
- `reactions`: reaction fire on the way (5.5, 12.6), and interception (6.2).
- `threats`: who can fire on the place where it ends.
- `distant_threats`: the fast movers and the passengers that could too.
- `lone_move`: the quick findings for a move that is no part of an order.
- `report`: all of those as one report, the quick findings first.
"""
