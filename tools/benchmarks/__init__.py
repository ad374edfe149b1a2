"""The parts of `tools/benchmark.py`: one scene at two sizes, the timings of our code, and its rivals.

A rival is a straightforward way to get the same answer, which our code is timed and checked against.
"""
