"""The child process that `PracticeNode` starts."""

import argparse
import os
import socket
import sqlite3
import sys
import threading
from pathlib import Path

from core import garbage


def exit_with_parent() -> None:
    # The parent holds the other end of this pipe, and the system closes it however the parent ends.
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("listener", type=int, help="descriptor of a listening socket")
    parser.add_argument("--funded", nargs="*", default=[])
    parser.add_argument("--controllable", action="store_true")
    options = parser.parse_args()
    threading.Thread(target=exit_with_parent, daemon=True).start()
    garbage.collect_rarely()

    # These take a second to import, during which the parent may already be gone.
    from eth import EVM_RECURSION_LIMIT
    from eth_utils.address import to_canonical_address

    from wallet.practice.node import controls, methods, server
    from wallet.practice.node.chain import Chain
    from wallet.practice.node.store import Store

    # py_ecc raises the limit to 100,000, which is more than the C stack holds.
    sys.setrecursionlimit(EVM_RECURSION_LIMIT)
    try:
        funded = [to_canonical_address(address) for address in options.funded]
        store = Store(options.folder / "chain.sqlite3")
        chain = Chain(store)
        with store.transaction():
            chain.begin(funded)
    except (sqlite3.Error, ValueError) as error:
        sys.exit(str(error))
    offered = methods.public(chain) | (controls.controls(chain) if options.controllable else {})
    server.serve(socket.socket(fileno=options.listener), server.Dispatcher(store, offered))


if __name__ == "__main__":
    main()
