"""Orders that put a transport's passengers where the player points (4.4, 5.2).

- `approach`: how near the troops get from each stop.
- `drop_sites`: the best stops.
- `drops`: the drop itself.
- `unloading`: the other transports and passengers.
"""
