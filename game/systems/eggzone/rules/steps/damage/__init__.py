"""Damage, and all that follows from it.

- `casualties` lowers DP, and queues the destroyed models and damaged garrisons.
- `aftermath` works through those queues, with the next two.
- `wrecks` rolls for destroyed transports and aircraft (4.5, 5.6, 5.7).
- `garrison_damage` rolls for falling masonry and destroyed garrisons (8).
- `survivors` sets down those who have nowhere to stand by their wreck.
"""
