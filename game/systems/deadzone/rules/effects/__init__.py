"""What an attack does to a model: damage, blasts, falls and lost aggression, each with its odds."""
