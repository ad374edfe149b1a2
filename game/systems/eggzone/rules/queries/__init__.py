"""The rules as questions: whether something is allowed, how far a model may go, and who sees whom.

Nothing here rolls a die or changes a game; `steps` does that. Most checks return a `Verdict`, which is true
if the thing is allowed, and gives the rule's number and the reason if it is not.

- `turn`: which battlegroups and squads may activate (1.9, 1.15, 2.1).
- `movement/`: coherency (1.8), how far a model may move, and the terrain in its way (2).
- `shooting/`: which weapons may fire, at what, and with what attack (3).
- `sight`: line of sight and cover (3.2, 3.3).
- `transports`: embarking and disembarking (4.1 to 4.4).
- `spare_room`: the squads that must arrive in a transport because it has room for them (2.1).
- `gates`: Shaltari gates, and the squads that wait in holding.
- `landing`: aircraft landing, and hot landing zones (5.2, 5.3).
- `fast_movers`: their markers, their roll to arrive, and who may intercept them (6).
- `attack_runs`: the lines that a fast mover may fly (6.2).
- `wrecks`: what becomes of a destroyed transport or aircraft, and of those inside (4.5, 5.6).
- `damage`: which of a squad's models takes damage that is aimed at none of them.
- `garrisons`: a garrison's armour and DP (8.3), its occupants, and enemy presence (7.4 to 7.6).
- `infantry/`: entering and leaving garrisons, CQB and Fortitude (7).
- `missions/`: objectives, intel, focal points and victory (9).
- `commanders`: command value, hand size and spheres of influence (1.12, 1.13, 11.2, 11.3).
- `command_cards`: which cards may be played, and on what (11.1).
- `decks`: which cards a side can draw, leaving out those that could do nothing (11.1).
- `referee`: the changes that players may make by agreement (1.2, 1.3).
- `invariants`: what must be true of every battle, such as one loaded from a save.
"""
