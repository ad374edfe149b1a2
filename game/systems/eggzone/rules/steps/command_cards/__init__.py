"""Command cards (1.13, 1.14, 11.1).

- `playing`: when cards are discarded, drawn and played, and choosing their targets.
- `effects`: what a card does.
"""
