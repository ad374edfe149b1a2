"""What happens, in the rulebook's order. Steps roll the dice, ask the players and change the position.

Start at `turn`, and follow it into `activation`. Every step takes a `Play`, and awaits a decision to ask a
player.

- `deployment`, `starting_positions`: what happens before turn 1.
- `turn`: the turn sequence (1.12 to 1.16).
- `activation`: one squad's activation (1.9).
- `movement`, `coherency`, `placement`: moving models (2, 1.8), with a transport's stop (4.4).
- `transports`: embarking (4.4.1).
- `reaction_fire`: being shot at during a move (5.5).
- `shooting`: shooting (3).
- `damage`: casualties, destroyed transports and aircraft, and damaged garrisons (4.5, 5.6, 8).
- `fast_movers`: fast movers (6).
- `infantry`: infantry and garrisons (7).
- `missions`: objectives, intel and focal points (9).
- `command_cards`: cards (11).
- `headlines`: the news that gets a banner.
- `referee`: changes that the players make by agreement.
"""
