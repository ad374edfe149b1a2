"""The rules of Deathzap, a quick skirmish in which dice are matched, not beaten. Their numbers start with X.

- The data is in `forces`, `setup`, `roster`, `state` and `battle`.
- `ground` says what the terrain means. `volley` says whether a unit may fire, and `volley_dice` rolls it.
- The steps of play are `deployment`, `movement`, `shooting` and `turn`. `prompts` lists what they ask.
- `scene`, `briefing`, `roles` and `move_preview` are what the window shows.
- `ruleset` is the one object through which the engine reaches all of this.
"""
