"""Rehearsal: plans, which are positions that a player arranges freely, and checks and forecasts of them."""
