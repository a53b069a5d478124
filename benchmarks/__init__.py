"""Timings beside other programs. `python -m benchmarks [section ...]` prints them."""
