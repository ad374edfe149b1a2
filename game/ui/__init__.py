"""The window: screens, widgets, camera and input. It holds no rules."""
