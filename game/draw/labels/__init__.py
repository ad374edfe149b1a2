"""The words on the table. They all go through one placer, so that none overlaps another.

- `label`: a label that asks for a place, and one that has been given a place.
- `pictures`: what each style of label looks like.
- `placer`: finding the places.
- `name_tags`, `mission` and `scenery`: the labels of squads, of the mission, and of the table itself.
- `crowd`: which squads stand too close together to have tags while another acts.
- `boxes`: placing labels by their sizes alone, for the printed map.
- `layer`: all of a scene's labels together, which is what a screen draws.
"""
