"""The trials that tools/sturdiness.py runs, one to a module."""
