"""Playing a battle through the window as the normal computer would, and counting the inputs that it takes.

- `battle`: one whole game, and its count.
- `window` and `hands`: the window, the mouse and the keyboard. Every input is counted in `hands`.
- `choices`: what the computer wants, and when a draft is the same choice.
- `gestures`, `ideas` and `search`: the inputs that might draft an order, and finding few that do.
- `orders`, `cards` and `questions`: giving each sort of answer.
- `audit`: checking the game's own record against the computer, whatever the window seemed to do.
"""
