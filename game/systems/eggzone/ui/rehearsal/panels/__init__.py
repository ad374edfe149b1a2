"""The panels that float over the rehearsal table."""
