"""The screens that teach: lessons, diagrams, the coach and the odds calculator."""
