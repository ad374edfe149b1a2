"""Listing, choosing and editing the armies or forces of any game."""
