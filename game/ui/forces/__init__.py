"""Listing, choosing and editing forces, for any skirmish game."""
