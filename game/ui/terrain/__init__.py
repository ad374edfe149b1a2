"""The terrain's picture in the window, which is slow to draw and so is cached.

`art_index` finds the part of the art that lies in one place, a `sheet` is a picture of it at one zoom, and
the `backdrop` makes each frame's picture out of sheets. A `cached_layer` holds that with more painted on it.
"""
