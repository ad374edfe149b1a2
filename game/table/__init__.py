"""Inches and shapes: terrain, sight and reach. Nothing here knows a rule number."""
