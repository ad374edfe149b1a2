"""Shooting, from the aiming to the dice (3)."""
