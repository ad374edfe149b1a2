"""What every game's computer player shares. A computer answers the same decisions as a person does."""
