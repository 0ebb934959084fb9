"""Kills the parts of a production stack while it is played on. docs/operations.md has the method."""
