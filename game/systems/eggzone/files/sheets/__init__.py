"""House data as spreadsheets."""
