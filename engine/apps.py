from django.apps import AppConfig


class EngineConfig(AppConfig):
    name = "engine"

    def ready(self) -> None:
        from core import deadlines
        from engine import contests, games
        from engine.fairplay import flagging
        from engine.practice.closing import PRACTICE
        from engine.practice.ghosts import GHOSTS
        from engine.review import deciding
        from players.preferences import GAME_KEYS

        GAME_KEYS.update({key: each.keys for key, each in games.installed().items() if each.keys})
        contests.register(PRACTICE)
        contests.register(GHOSTS)
        deadlines.register(flagging.HOLD, deciding.step)
