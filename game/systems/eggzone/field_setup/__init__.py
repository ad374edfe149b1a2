"""The field set-up: rolled terrain, missions, zones and reserves, before an Egg Zone battle."""
