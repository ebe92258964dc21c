"""Measurements of speed, memory, accuracy and cost. docs/benchmarks.md says how to run each."""
