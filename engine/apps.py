from django.apps import AppConfig


class EngineConfig(AppConfig):
    name = "engine"

    def ready(self) -> None:
        from core import deadlines
        from engine import contests
        from engine.fairplay import flagging
        from engine.practice.closing import PRACTICE
        from engine.practice.ghosts import GHOSTS
        from engine.review import deciding

        contests.register(PRACTICE)
        contests.register(GHOSTS)
        deadlines.register(flagging.HOLD, deciding.step)
