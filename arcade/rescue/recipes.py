"""The curve of difficulty: what each level is built from. static/rescue/recipes.js has the same."""

from typing import NamedTuple

from arcade.rescue.tower import BALL, IMP, LAVA, OGRE


class Recipe(NamedTuple):
    floors: int
    obstacles: int  # dangers in the way, each with a cure
    decoys: int  # pins that the solution leaves alone
    dangers: tuple[int, ...]  # the first obstacle of a level that introduces something is the last of these
    piles: int = 1
    # Chances in four.
    door: int = 0
    hero_upstairs: int = 0
    drain: int = 0  # that a danger is let out, and not destroyed


FIRST_RECIPES = (
    Recipe(2, 0, 1, (LAVA,)),
    Recipe(3, 1, 0, (LAVA,)),
    Recipe(3, 1, 1, (LAVA, OGRE), door=4),
    Recipe(4, 1, 2, (LAVA, OGRE), drain=4),
    Recipe(4, 2, 2, (BALL, OGRE), door=2),
    Recipe(4, 2, 3, (LAVA, OGRE, BALL), piles=2, door=2, drain=1),
    Recipe(4, 2, 3, (BALL, LAVA, OGRE), door=2, hero_upstairs=4, drain=1),
    Recipe(4, 2, 3, (LAVA, OGRE, BALL), door=4, hero_upstairs=1, drain=2),
    Recipe(4, 2, 3, (OGRE, OGRE, BALL, LAVA, IMP), door=2, hero_upstairs=1, drain=1),
)


def recipe_of(level: int) -> Recipe:
    if level <= len(FIRST_RECIPES):
        return FIRST_RECIPES[level - 1]
    return Recipe(
        floors=4 if level < 12 else 5,
        obstacles=min(5, 2 + level // 8),
        decoys=min(5, 2 + level // 8),
        dangers=(LAVA, LAVA, OGRE, OGRE, BALL, IMP),
        piles=1 + level % 2 + (level > 20 and level % 3 == 0),
        door=2,
        hero_upstairs=2,
        drain=1,
    )
