"""The questions that a player answers on the table, such as where to move or what to shoot."""
