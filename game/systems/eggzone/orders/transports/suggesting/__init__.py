"""The order that is suggested for a loaded transport, or for its passengers, while the player says nothing.

`deliveries` lists what a transport might do, `worth` weighs a drafted order, and `trials` drafts each.
"""
