"""A battle's charts, for any `Canvas`."""
