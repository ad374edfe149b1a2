"""Egg Zone's orders: what is drafted when a player says only where a squad is to go, or what it is to shoot.

`planner` joins the parts. They only propose answers, and the rules check each one as usual.

`deeds` sorts out what an order does. `words` and `steps` put that into words, and `consequences` says what it
gets and risks. `transports/` drafts drops, lifts and the way home with an objective.
`attack_runs` drafts the safest line to a target that is clicked, and `volleys` the way to get a shot at it,
with `closing_in` for the move that brings it in range.
`garrisons` drafts what infantry do indoors, with `firing_places` for where they stand and `other_walls`
for what else they could shoot. `choices` has the
lesser parts and their buttons. `squads` says who is offered next, and `idle` who and what need no asking.
`gambles` adds the odds of CQB, bombs and the like to an order's consequences.
"""
