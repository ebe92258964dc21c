"""Folding, segments and exact measures. Nothing here does I/O."""
