"""The parts of `tools/benchmark.py`: one scene at two sizes, our code, and its rivals."""
