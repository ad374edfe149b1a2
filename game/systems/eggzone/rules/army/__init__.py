"""What an army is made of, and which armies are legal. Nothing here knows about a table or a battle.

- `catalogue`: units as the second edition's stat cards print them (1.5).
- `conversion`: the stat changes that turn such a card into an Egg Zone unit (10).
- `units`: the converted units and weapons that a battle uses, and fire arcs.
- `special_rules`: every special rule, and what it does (12). To add one, start here.
- `keywords`: reads special rules as cards spell them, and applies them.
- `traits`: the abilities that special rules grant.
- `attack`: the rolls to hit, to damage and to save, and their exact odds (3.1, 3.3, 3.4).
- `army_list`: an army, its battlegroups and their entries.
- `army_limits`: army building, which says whether a list is legal (1.11).
- `capacity`: what a transport has room for (4.1).
- `transport_assignment`: edits to a list that keep its transports legal.
"""
