"""The tasks that a mission sets, and which squad the computer gives each to."""
