from argparse import ArgumentParser
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from core.refusals import Refusal
from wallet.addresses import parse_address
from wallet.amounts import format_units, parse_units
from wallet.binding import configured_launcher
from wallet.chain.client import Chain
from wallet.chain.deploying import Plan, deploy, record_path
from wallet.chain.deployment import Deployment
from wallet.chain.parameters import Parameters
from wallet.extensions import installing
from wallet.extensions.blueprints import BLUEPRINTS, Blueprint
from wallet.management.base import ChainCommand, argument, whole_number

REQUIRED = ("reserve", "author", "operator", "guardian")
PLAY = "play"


class Command(ChainCommand):
    help = (
        "Deploys the contracts to an EVM node. After an interruption, run it again with the same arguments."
    )
    key_variable = "FIF_DEPLOYER_KEY"

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        address = argument(parse_address)
        parser.add_argument(
            "--reserve",
            type=argument(reserve),
            help='a coin of 6 to 18 decimals, or "play" for play money',
        )
        parser.add_argument("--author", type=address, help="receives 2%% of each claim and redemption")
        parser.add_argument("--operator", type=address, help="the server's key, which settles")
        parser.add_argument("--guardian", type=address, help="can stop and replace the operator")
        parser.add_argument("--watcher", type=address, help="can pause, and do nothing else")
        parser.add_argument(
            "--record", type=Path, help="where progress is kept (default: in the data folder)"
        )
        for field in fields(Parameters):
            is_amount = field.name.endswith("_units")
            parser.add_argument(
                "--" + field.name.removesuffix("_units").removesuffix("_s").replace("_", "-"),
                dest=field.name,
                type=argument(parse_units) if is_amount else whole_number,
                default=field.default,
                metavar="AMOUNT" if is_amount else "SECONDS" if field.name.endswith("_s") else "N",
                help=f"default: {(format_units if is_amount else str)(getattr(Parameters, field.name))}",
            )
        parser.add_argument(
            "--add", choices=BLUEPRINTS, help="add a game's contracts beside an existing deployment instead"
        )
        parser.add_argument("--deployment", type=address, help="for --add (default: FIF_DEPLOYMENT)")
        for blueprint in BLUEPRINTS.values():
            blueprint.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["url"]:
            raise CommandError(
                "Give --url or set FIF_CHAIN_URL. To the practice chain, `fif serve` deploys by itself."
            )
        if options["add"]:
            self.add(BLUEPRINTS[options["add"]], options)
            return
        if missing := [f"--{name}" for name in REQUIRED if not options[name]]:
            raise CommandError(f"the following arguments are required: {', '.join(missing)}", returncode=2)
        chain, deployer = Chain(options["url"]), self.signer(options["key_file"])
        parameters = Parameters(**{field.name: options[field.name] for field in fields(Parameters)})
        plan = Plan(
            None if options["reserve"] == PLAY else options["reserve"],
            options["author"],
            options["operator"],
            options["guardian"],
            parameters,
            options["watcher"],
        )
        for role in ("operator", "guardian"):
            if options[role] == deployer.address:
                self.stderr.write(
                    f"Note: the deployer's key is also the {role}'s, and keeps that role's powers."
                )
        if plan.reserve and not (
            parameters.batch_delay_s and parameters.time_lock_s and parameters.quorum_floor_units
        ):
            raise CommandError(
                "With a real reserve coin, the batch delay, time lock and quorum floor must be above 0: "
                "they are what protects it."
            )
        if plan.reserve and not plan.watcher:
            self.stderr.write("Note: without --watcher, only a person can stop a stolen operator key.")
        record = options["record"] or record_path(settings.DATA_DIR, chain)
        deployment = deploy(chain, deployer, plan, record, report=self.report)
        self.report(
            f"Deployed version {deployment.version} on {chain.identity}, and recorded it in {record}. "
            "Start the site with FIF_CHAIN_URL and"
        )
        self.report(f"FIF_DEPLOYMENT={deployment.launcher}")

    def add(self, blueprint: Blueprint, options: dict[str, Any]) -> None:
        try:
            own = blueprint.options(options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from refusal
        chain, deployer = Chain(options["url"]), self.signer(options["key_file"])
        deployment = Deployment.at(chain, options["deployment"] or configured_launcher(chain))
        usual = f"deployments/{blueprint.name}-{chain.identity.chain_id}-{deployment.launcher}.json"
        record = options["record"] or settings.DATA_DIR / usual
        launcher = installing.deploy(deployment, blueprint, deployer, own, record, report=self.report)
        self.report(f"Recorded it in {record}. Start the site with this, after a comma if it has others:")
        self.report(f"FIF_EXTENSIONS={blueprint.name}={launcher}")

    def report(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def reserve(text: str) -> str:
    return PLAY if text.strip().lower() == PLAY else parse_address(text)
