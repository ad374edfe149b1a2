"""Egg Zone: dropships, garrisons and alternating battlegroups."""
