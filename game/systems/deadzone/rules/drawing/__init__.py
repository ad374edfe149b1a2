"""Where models are shown in their cubes, and the side views that previews include."""
