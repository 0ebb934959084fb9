"""`fif verify`: a record against the rules. It reads no settings and no database."""
