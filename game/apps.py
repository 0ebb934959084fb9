from django.apps import AppConfig


class PicturesConfig(AppConfig):
    name = "game"

    def ready(self) -> None:
        from core import deadlines
        from engine import contests
        from game.highscore.format import HighScore
        from game.milestones import MILESTONES
        from game.packs import reading
        from game.pictures import unsplash
        from progress import milestones

        contests.register(HighScore())
        deadlines.register_chore(
            "game.fetch_photos", lambda now: unsplash.fill_in_background(), every_s=60, lease_s=120
        )
        deadlines.register(reading.KIND, reading.step, lease_s=reading.LEASE_S)
        milestones.MILESTONES += MILESTONES
