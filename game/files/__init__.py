"""What every game's files share: reading, writing, libraries of files, Tiled maps and printing."""
