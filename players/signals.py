from django.dispatch import Signal

# `staff` has made the inactive `player` active again.
reinstated = Signal()
