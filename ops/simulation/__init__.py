"""`fif simulate`: whole games through the real services, on a fast clock."""
