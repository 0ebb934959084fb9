"""Kills the parts of a production stack while it is played on. docs/development.md has the method."""
