"""The army builder, and the pages around it."""
