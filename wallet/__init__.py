import sys

_limit = sys.getrecursionlimit()
# Importing this, as web3 and eth-account do, raises the limit to 100,000. Deeply nested JSON would then
# crash Python 3.11 instead of raising an error. Importing it here first lets the limit be put back for good.
import py_ecc  # noqa: E402, F401

sys.setrecursionlimit(_limit)
