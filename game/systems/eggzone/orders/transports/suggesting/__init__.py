"""The order that is suggested for a loaded transport, or for its passengers, while the player says nothing.

`deliveries` and `air_cover` list what a transport might do, `trials` drafts each, and `worth` weighs it.
"""
