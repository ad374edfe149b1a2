"""The screens that teach: the list of lessons, the lessons themselves, and the rules' diagrams."""
