"""The battle screen. It shows scenes and kinds of decision, whatever the ruleset."""
