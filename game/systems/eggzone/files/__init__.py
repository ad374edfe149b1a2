"""Reading and writing Egg Zone's files: armies, scenarios, plans and house data."""
