"""Orders: a player states an intention, sees all that follows from it, and confirms once.

An order only gives answers to the engine's ordinary decisions, so saves and replays need not know of it.

- `forecast`: a copy of the game in which no die does anything, and on which orders are tried.
- `wishes`: what the player has said about a decision, and the `Part` of an order that comes of it.
- `order`: one squad's activation, as a list of parts.
- `planner`: what a game supplies, to fill in all that the player leaves unsaid.
- `draft`, `editor`: the orders that a player is making, and who acts; changing what one of them does.
- `order_list`, `pending`: how one of its orders follows another; the slow work that it has in hand.
- `dictation`: making an order out of ready answers, such as a hint's.
- `stand_in`: the last finished version of an order, which is shown while a drag outruns the drafting.
- `picture`: the ghosts and the marks of a draft.
- `description`: the words and the report on a draft, held steady while it changes.
- `run`: carrying orders out in the real game, until `premise` finds that something has changed.
- `survivors`: turning shots at a dead model on the rest of its squad.
- `running`: the runs that a match has in hand, one for each side.
"""
