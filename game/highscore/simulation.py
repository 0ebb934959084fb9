from engine.bots.world import ROUNDS, World
from engine.entropy import new_id
from engine.runs.starting import start_run
from game.highscore.entering import enter
from game.highscore.models import Entry


def high_score(world: World, count: int) -> None:
    players = world.players(count, tickets=3 * ROUNDS)
    for _ in range(ROUNDS):
        for player in players:
            run = enter(player=player, tickets=world.chance.randint(1, 3), run_id=new_id(), now=world.now)
            start_run(run_id=run.pk, player_bytes=world.chance.randbytes(16), now=world.now)
        world.run_until(lambda: not Entry.objects.filter(outcome="").exists())
