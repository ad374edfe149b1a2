"""Computer players. They answer the same decisions as people do."""
