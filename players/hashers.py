import os
import threading

from django.contrib.auth.hashers import PBKDF2PasswordHasher

# A hash keeps a core busy without the interpreter's lock, so the other cores are left to the games.
AT_ONCE = 2 if (os.cpu_count() or 1) >= 4 else 1
_cores = threading.BoundedSemaphore(AT_ONCE)


class LimitedHasher(PBKDF2PasswordHasher):
    """Django's default, with the same hashes, but only a few at a time."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        with _cores:
            return super().encode(password, salt, iterations)
