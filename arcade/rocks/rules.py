"""The rules of Space Rocks. static/rocks/rules/ has the same ones for the browser, file for file."""

from random import Random

from arcade.rocks import bot, combo, pickups, rocks, saucers, ship, waves
from arcade.rocks.space import HEIGHT, WIDTH
from arcade.rocks.world import Space
from engine.action.rules import ActionRules, Roll


class RocksRules(ActionRules[Space]):
    control_count = 16

    def first_world(self) -> Space:
        return Space(
            tick=0, score=0, level=1, ending="", x=WIDTH // 2, y=HEIGHT // 2, vx=0, vy=0,
            heading=ship.START_HEADING, turning=0, burning=0, reload=0, away=0, safe=0, armed=0, weapon=0,
            shield=1, lives=3, combo=0, combo_ticks=0, cleared=0, broken=0, downed=0, gems=0,
            best_multiplier=1, arrivals=[], shots=[], saucers=[], bolts=[], pickups=[],
            rocks=[
                [27_000, 11_000, 80, 10, rocks.BOULDER, 0, 0],
                [62_000, 45_000, -85, 20, rocks.STONE, 2, 0],
            ],
        )  # fmt: skip

    def tick(self, world: Space, control: int, roll: Roll) -> None:
        combo.cool(world)
        waves.advance(world, roll)
        ship.fly(world, control)
        ship.move_shots(world)
        rocks.drift(world)
        if world["bolts"]:
            saucers.move_bolts(world)
        if world["saucers"]:
            saucers.fly(world, roll)
        if world["pickups"]:
            pickups.drift(world)

    def steer(self, world: Space, strength: str, chance: Random) -> int:
        return bot.steer(world, strength)


RULES = RocksRules()
