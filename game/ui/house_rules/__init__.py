"""Choosing, showing and editing the house rules of any game that has some."""
