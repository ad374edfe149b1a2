"""What a player is shown while planning a move (2).

- `preview`: the preview of a move (2).
- `notes`: the limits of a move, and warnings about where it ends.
- `endings`: the buttons that finish a move.
- `refusals`: why a squad cannot embark, load, land, enter or leave the table.
"""
