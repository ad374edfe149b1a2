"""Objectives, intel and focal points (9).

- `measuring`: what is measured from, and to, between a model and a marker (9.2.3, 9.4.3).
- `searching`: who may search for objectives and intel, and the rolls needed (9.2.1, 9.2.2, 9.3.2).
- `objectives`: carrying and passing objectives (9.2.3, 9.2.4), and leaving the table with one (2.3).
- `focal_points`: who claims a focal point (9.4.2 to 9.4.5), and the aircraft near one (9.4.7).
- `victory`: victory points, and who has won (9.2.5, 9.3.4, 9.4.6 to 9.4.8).
"""
