"""Looking back over a battle: its replay, its charts and its report. It knows no ruleset."""
