"""What the window shows, as plain data: scenes, previews, cards and overlays."""
