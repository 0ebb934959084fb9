"""Text for someone else than the visitor, whose language may be another."""

from collections.abc import Callable

from django.conf import settings
from django.utils import translation

# It is called with the reader's language active.
Words = Callable[[], str]


def say(words: Words, language: str) -> str:
    with translation.override(language):
        return str(words())


def in_every_language(words: Words) -> dict[str, str]:
    return {language: say(words, language) for language, _name in settings.LANGUAGES}
