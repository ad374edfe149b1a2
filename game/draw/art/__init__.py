"""The table and its terrain as SVG, in inches."""
