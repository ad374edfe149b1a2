"""What the active model can do. Each action has its own verdict, preview and rolls."""
