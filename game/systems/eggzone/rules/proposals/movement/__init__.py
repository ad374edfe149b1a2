"""The paths, formations and facings that the game suggests (2).

- `paths`: paths for one model (2.2).
- `formation`: paths for a whole squad, which keep its coherency (1.8).
- `closing_up`: paths that bring every model in reach of a transport or a garrison (4.4.3, 7.2).
- `landing_spots`: where an aircraft can land on a leg, and the nearest such place (5.2, 5.3).
- `entry`: where a squad goes as it enters the table (2.1).
- `advance`: the safe move towards the mission that is proposed for it.
- `facing`: which way each model ends a move, so that its weapons bear (1.9).
"""
