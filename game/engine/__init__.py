"""Steps, decisions, dice, events, undo and saves. Nothing here knows a ruleset."""
