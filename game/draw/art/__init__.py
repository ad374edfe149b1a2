"""The art, drawn as SVG: the table and its terrain, in inches, and the models and their badges."""
