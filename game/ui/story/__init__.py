"""The screens and cards that tell a battle's story. They draw what `engine/story` has worked out."""
