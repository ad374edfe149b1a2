"""What a player is shown of command cards (11).

- `hand`: the faces of command cards, and what each could be played on (11.1).
- `targets`: what a card would do to each of its targets.
- `effects`: lasting effects, spheres of influence, and the odds of a card's strike (11).
"""
