from engine.bots import playing
from engine.models import Bot, Strength
from engine.outages.heartbeat import beat


def test_a_bot_makes_no_move_in_an_outage_and_plays_on_after_the_pause(bank):
    player = bank.player(tickets=1)
    run = bank.start(player)
    Bot.objects.create(player=player, strength=Strength.HARD)
    bank.clock.move(seconds=30)
    playing.play([run], last_ms=None, now=bank.clock.now)  # A worker may outlive the web processes.
    assert not run.moves.exists()

    beat(now=bank.clock.now)
    run.game.refresh_from_db()
    assert run.game.pauses == [[0, 45_000]]
    bank.stay_up(seconds=15 + 20)
    playing.play([run], last_ms=None, now=bank.clock.now)
    assert run.moves.exists()
