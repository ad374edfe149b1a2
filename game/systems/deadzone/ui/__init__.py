"""Deadzone's set-up screen and force picker."""
