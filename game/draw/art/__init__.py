"""Draws the table and its terrain as SVG, in inches."""
