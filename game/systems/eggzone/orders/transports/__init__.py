"""Orders for transports: put these troops there, fetch them, and take the objective home (4.4, 5.2, 2.3).

A gesture sets only the transport's first move, and the wish of the squad that it is for. The rest is proposed
from those as each part is reached, so it follows when the player drags a ghost.

- `reading`: what the planner calls, for a gesture or a proposal.
- `parts`, `cargo`: the parts of an order; who rides in what, and where they are to go.
- `stops`, `flights`: where a transport may stop, the safest way there, and the move towards what is too far.
- `approach`, `drop_sites`, `drops`: how near the troops get from each stop; the best stops; the drop itself.
- `unloading`, `moving_on`: the other transports and passengers; what a transport does after its stop.
- `withdrawing`: the flight out of the reach of AA, for a dropship that is given no other order.
- `fetching`, `embarking`, `extraction`: loading a squad; a squad getting in; leaving the table.
- `words`, `buttons`, `guides`: what the prompt bar says and offers, and what the table shows.
"""
