"""The portraits of wizards, and the parts that they are made of."""
