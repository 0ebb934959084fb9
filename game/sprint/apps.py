from django.apps import AppConfig


class SprintConfig(AppConfig):
    name = "game.sprint"

    def ready(self) -> None:
        from engine import contests
        from game.sprint import puzzle
        from players.visitors import guest_adopted

        contests.register(puzzle.PUZZLES)
        guest_adopted.connect(puzzle.adopt)
