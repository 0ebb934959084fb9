from game.pictures.admin import BankAdmin, EditionAdmin, PictureAdmin

__all__ = ["BankAdmin", "EditionAdmin", "PictureAdmin"]
