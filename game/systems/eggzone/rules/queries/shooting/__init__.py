"""Which weapons may fire at what, and with what attack (3)."""
