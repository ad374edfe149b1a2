"""Which moves are legal (2).

- `leg`: the whole check on one squad's move, which draws on the rest. Start here.
- `allowance`: how far a model may move, with difficult terrain (2.2.3) and half movement (4.3).
- `obstacles`: the terrain and bases that a path may not cross (2.2), on the ground or in the air (5.1).
- `overflight`: terrain that is too high to fly over (5.1).
- `coherency`: which models are in coherency after a move (1.8).
- `endings`: what a squad can do at the end of a move, such as land, embark or enter a garrison.
- `placement`: room for models that are set down rather than moved.
"""
