"""What shots, blasts and landings look like, and the marks that they leave.

An effect is a function of its `progress`, from 0 to 1, so a frame is the same however it was reached.

- `sprites`: the cached pictures of light, smoke and fire.
- `brush`: painting with them.
- `curves`: the easing and scatter that effects share.
- `weapons`: the effect for each kind of weapon, from `direct_fire` and `projectiles`, which share `shot`.
- `blasts`: explosions, collapses, close combat and dust.
- `models`: aircraft that land, lift off or fall.
- `results`: the line of a volley and the damage that it does, which show even with reduced motion.
- `wrecks`: wrecks and scorch marks.
"""
