"""What is particular to teaching Egg Zone and its field set-up."""
