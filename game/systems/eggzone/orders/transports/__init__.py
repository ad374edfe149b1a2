"""Orders for transports: put these troops there, fetch them, and take the objective home (4.4, 5.2, 2.3).

A gesture sets only the transport's first move, and the wish of the squad that it is for. The rest is proposed
from those as each part is reached, so it follows when the player drags a ghost.

- `planning`: what the planner calls, for a gesture or a proposal.
- `parts`, `cargo`: the parts of an order; who rides in what, and where they are to go.
- `stops`, `flights`: where a transport may stop, the safest way there, and the move towards what is too far.
- `dropping/`: putting troops where the player points.
- `loading/`: picking them up, and taking an objective home.
- `moving_on`: what a transport does after its stop.
- `suggesting/`: the drop or the move that is offered while the player has said nothing.
- `withdrawing`: the flight out of the reach of AA, for a dropship that is given no other order.
- `words`, `buttons`, `guides`: what the prompt bar says and offers, and what the table shows.
"""
