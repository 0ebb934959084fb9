from engine.action.rules import ActionRules


class Counter(ActionRules):
    """A point for each tick with control 1. Control 2 ends it."""

    control_count = 3

    def first_world(self):
        return {"tick": 0, "score": 0, "level": 1, "ending": "", "rolled": 0}

    def tick(self, world, control, roll):
        world["score"] += control == 1
        world["rolled"] = roll(0, 1000)
        world["ending"] = "fell" if control == 2 else ""

    def steer(self, world, strength, chance):
        return 1
