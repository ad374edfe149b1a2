"""The words and dice that tell a battle over the table. They take only events, so a replay has them too.

- `commentary`: what is on show at each point of the log. A screen needs only this.
- `rolls`: gathering the log's events into rolls.
- `dice_layout`, `dice_box`, `dice_place`: the box that shows a roll, and where it goes.
- `banner_queue`, `banner`, `emblems`: the banners that bring headlines.
- `notes`: the caption, and panels that let clicks through.
"""
