"""The rules of the three modes, as pure code: no I/O, and the time and the seed are passed in."""
