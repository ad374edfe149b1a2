"""What infantry may do in and around a garrison (7).

- `entering`: entering a garrison (7.2), and where bases stand in one (7.7, 8.5.3).
- `crossing`: the lines along which Flame may react to infantry that enter or move in one (12.6).
- `orders`: leaving a garrison, and handing an objective out of one (7.4 to 7.6).
- `cqb`: the attacks of a CQB fight (7.9).
- `fortitude`: the Fortitude test that follows a fight (7.9.4).
"""
