from game.timers import each_alone

__all__ = ["each_alone"]
