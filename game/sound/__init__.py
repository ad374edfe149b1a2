"""Sound, all of it synthesised.

`synth` has the building blocks, `recipes` makes each sound from them, and `catalogue` names the sounds and
sets their loudness. `events` says which of them an event makes, and `mixer` plays them.
"""
