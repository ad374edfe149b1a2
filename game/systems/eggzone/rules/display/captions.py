"""What each guide on the table means, in the words of the key beside it."""

from game.engine.marks import Caption

REACH = Caption("Can move here", "Where the middle of the leading model can get to.")
HALF_REACH = Caption(
    "Inner line: half move", "Squads can get in or out of a transport only after half a move at most (4.3)."
)
LANDING = Caption(
    "Can land here", "Where the aircraft's middle can be, to land and then load or unload (5.2)."
)
HOT_ZONE = Caption(
    "No landing: enemy near",
    "A hot landing zone, which the landing ring may not touch (5.3). It says nothing of who can shoot there.",
)
EXIT = Caption("Can leave the table", "A move that ends on this edge can leave the table.")
BOARDING = Caption("Can get aboard", "A model that ends its move in this ring can embark (4.4).")
DROP_REACH = Caption(
    "Troops can get here", "Where the passengers can stand this turn, once they are out (4.4)."
)
LOADED_REACH = Caption("Limit with troops aboard", "How far the transport can go if nobody gets out (4.3).")
GARRISON_IN_REACH = Caption("Infantry can go in", "Click it to put the infantry inside this turn (7.2).")
RUN_START = Caption("A run can start here", "Shift-click here to move the start of the attack run (6.2).")
AIMED_AT = Caption("Odds as aimed", "The chance from the weapons that are aimed at this squad.")
IF_CLICKED = Caption(
    "Odds if you click it",
    "Nothing is aimed at this squad. A click turns every weapon that can harm it on it.",
)
ENEMY_SHOT = Caption("Enemy has a shot", "This enemy could fire on your squad without moving.")
ENEMY_MOVE = Caption(
    "Enemy can get a shot", "This enemy could move to the bend in the line, and fire from there."
)
AIR_COVER = Caption(
    "Air cover at the end",
    "The side with more aircraft DP in this ring covers the point. The side that covers more points "
    "scores when the game ends (9.4.7).",
)
