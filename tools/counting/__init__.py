"""Playing a battle through the window as the normal computer would, and counting the inputs that it takes.

- `hands`: the mouse and the keyboard. Every input goes through it, and is counted there.
- `choices`: what the computer wants, and when a draft is the same choice.
- `gestures` and `search`: the inputs that might draft an order, and finding few that do.
- `orders`, `cards` and `questions`: giving each sort of answer.
"""
