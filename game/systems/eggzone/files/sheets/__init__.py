"""Exporting house data (the units and the deck) as spreadsheets, and loading it back."""
