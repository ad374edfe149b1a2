"""Objectives, intel and focal points (9).

- `searching`: searching for hidden objectives and for intel (9.2.1, 9.2.2, 9.3).
- `objectives`: picking up, passing and dropping objectives, and taking them off the table (9.2.3, 2.3).
- `focal_points`: claiming and scoring focal points (9.4).
"""
