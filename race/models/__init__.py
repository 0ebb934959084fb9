from race.models.chain import Depositor, Voucher
from race.models.choice import Choice, adopt_choice
from race.models.collection import Draw, Item, Wizard
from race.models.flights import Flight, Setup

__all__ = ["Choice", "Depositor", "Draw", "Flight", "Item", "Setup", "Voucher", "Wizard", "adopt_choice"]
