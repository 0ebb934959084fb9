import socket
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import Context
from typing import Any

import psycopg
from channels.routing import get_default_application
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection

from engine import games
from engine.outages import heartbeat
from ops import health, load, metrics, production
from players.first_staff import first_staff_path
from players.models import Player
from wallet.binding import site_chain, site_deployment
from wallet.chain.client import Chain, ChainError


class Command(BaseCommand):
    help = "Brings the database up to date and serves the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)"
        )
        parser.add_argument(
            "--port", type=port, default=8000, help="0 takes a free one (default: %(default)s)"
        )
        parser.add_argument(
            "--demo", action="store_true", help="let bots play every mode, on the practice chain"
        )
        parser.add_argument(
            "--no-timers", action="store_true", help="leave the timers to Celery's beat and worker"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["demo"] and settings.CHAIN_URL:
            raise CommandError("--demo needs the practice chain. Unset FIF_CHAIN_URL.")
        if options["demo"] and settings.PRODUCTION:
            raise CommandError("--demo is not for a public site, where its bots would give tickets away.")
        if settings.PRODUCTION and not options["no_timers"]:
            production.require_operator_key()
        load.raise_file_limit()
        listener = bind(options["host"], options["port"])
        address = self.admit(options["host"], listener.getsockname()[1])
        if settings.METRICS_ADDRESS:
            metrics.serve(settings.METRICS_ADDRESS)
        self.prepare_database()
        try:
            with site_chain() as chain:
                if settings.PRODUCTION and settings.CHAIN_URL:
                    production.check_roles(site_deployment(), settings.DATA_DIR)
                for game_type in games.installed().values():
                    game_type.warm_up(site_deployment())
                greeting = self.greeting(address, chain)
                heartbeat.start()
                connection.close()
                self.serve(listener, greeting, timers=not options["no_timers"], demo=options["demo"])
        except ChainError as error:
            raise CommandError(str(error)) from error

    def greeting(self, address: str, chain: Chain) -> str:
        lines = [
            f"Find it First is ready at {address}/",
            f"Its data is in {settings.DATA_DIR}. Ctrl+C stops it.",
        ]
        if not settings.CHAIN_URL:
            lines.append(f"Its practice chain holds play money, and speaks JSON-RPC on {chain.host}.")
        if settings.PRODUCTION:
            # The link is a secret, and what a server prints is kept in logs.
            if not Player.objects.filter(is_staff=True).exists():
                lines.append("Run `fif firststaff` to make the first staff account.")
        elif path := first_staff_path():
            lines.append(f"Make the first staff account at {address}{path}")
        return "\n".join(lines)

    def admit(self, host: str, port: int) -> str:
        """Let in the names under which `host` is reached, and return the address to show."""
        everywhere = host in ("0.0.0.0", "::")
        name = "localhost" if everywhere else f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append("*" if everywhere and settings.MAY_ALLOW_ANY_HOST else name)
        return settings.SITE_URL or f"http://{name}:{port}"

    def prepare_database(self) -> None:
        try:
            with one_process_at_a_time():
                call_command("migrate", interactive=False, verbosity=0)
                for game_type in games.installed().values():
                    game_type.install()
        except OperationalError as error:
            raise CommandError(f"Cannot open the database: {str(error).splitlines()[0]}") from error

    def serve(self, listener: socket.socket, greeting: str, *, timers: bool, demo: bool) -> None:
        # Importing Daphne's server installs Twisted's reactor, which no other command wants.
        from ops.server import ListeningServer
        from ops.worker import run_timers

        async def started() -> None:
            health.drain_on_sigterm(then=server.stop)
            self.stdout.write(greeting)
            self.stdout.flush()
            await run_timers(scheduled=timers, with_demo=demo)

        server = ListeningServer(get_default_application(), listener, started)
        # Only now, so that a client is refused by a process that is starting, and can try another.
        with reporting_failure_to_listen(*listener.getsockname()[:2]):
            listener.listen(1024)
        # Start-up leaves a context variable for each URL resolver, which asgiref would copy at every call.
        Context().run(server.run)


@contextmanager
def one_process_at_a_time() -> Iterator[None]:
    """Web processes may start together, and migrations may not."""
    if connection.vendor != "postgresql":
        yield
        return
    # On a connection of its own, outside the pool, so that closing it is sure to end the lock.
    with connection.wrap_database_errors, psycopg.connect(**connection.get_connection_params()) as holder:
        holder.execute("SELECT pg_advisory_xact_lock(hashtext('fif migrate'))")
        yield


def port(text: str) -> int:
    if not (text.strip().isdecimal() and int(text) < 2**16):
        raise ArgumentTypeError("a port is a whole number from 0 to 65535")
    return int(text)


def bind(host: str, port: int) -> socket.socket:
    """Take the port before any slow work, so that a taken one is reported at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with reporting_failure_to_listen(host, port):
        listener = socket.socket(family)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if family == socket.AF_INET6:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
        listener.bind((host, port))
    return listener


@contextmanager
def reporting_failure_to_listen(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = (error.strerror or "").lower()
        raise CommandError(
            f"Cannot listen on {host} port {port}: {reason}. Try another --port or --host."
        ) from error
