"""Trained systems: additive models over features that SQL computes, stored as tables."""
