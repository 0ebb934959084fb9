"""Deploying an extension, and binding the site to it."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _
from eth_account.signers.local import LocalAccount
from eth_typing import ChecksumAddress

from core.refusals import Refusal
from wallet.addresses import parse_address
from wallet.chain import deploying
from wallet.chain.client import ChainError, NodeDown
from wallet.chain.deployment import Deployment
from wallet.extensions.blueprints import BLUEPRINTS, Blueprint, Installed, Options
from wallet.models import Bridge, Extension
from wallet.practice.keys import alone, practice_folder, practice_key


def deploy(
    deployment: Deployment,
    blueprint: Blueprint,
    deployer: LocalAccount,
    options: Options,
    record: Path,
    *,
    report: Callable[[str], None] = lambda line: None,
) -> ChecksumAddress:
    """Return its launcher's address. After an interruption, call it again."""

    def steps(launcher: ChecksumAddress) -> deploying.Steps:
        at = {role: deploying.child(launcher, index) for index, role in enumerate(blueprint.contracts)}
        arguments = blueprint.arguments(deployment, at, options)
        return [(name, arguments[role]) for role, name in blueprint.contracts.items()]

    deploying.wait_until_idle(deployment.chain, deployer)
    with deployment.chain.in_sequence():
        terms = {"deployment": deployment.launcher, **options}
        return deploying.launch(deployment.chain, deployer, terms, steps, record, report)


def is_offered(name: str) -> bool:
    """Return True if the site has the extension, or will have it on first use. Asks the node nothing."""
    return not settings.CHAIN_URL or Extension.objects.filter(name=name).exists()


def find(deployment: Deployment, name: str) -> Installed | None:
    """Asks the node nothing."""
    addresses = Extension.objects.filter(name=name).values_list("addresses", flat=True).first()
    return _connect(deployment, name, tuple(addresses.items())) if addresses else None


def require(deployment: Deployment, name: str) -> Installed:
    """The practice chain gets the contracts on first use. Call it outside any transaction."""
    if not (settings.CHAIN_URL or find(deployment, name)):
        blueprint, record = BLUEPRINTS[name], practice_folder() / f"{name}.json"
        with alone():
            if installed := find(deployment, name):  # Another process may have been first.
                return installed
            # As recorded, since the site's address may have changed after an interruption.
            options = blueprint.practice_options(deployment)
            options = {key: deploying.read_record(record).get(key, each) for key, each in options.items()}
            bind(deployment, name, deploy(deployment, blueprint, practice_key("deployer"), options, record))
    if installed := find(deployment, name):
        return installed
    raise Refusal(_("This site does not have the contracts for that."), code="off")


def bind_named(deployment: Deployment) -> None:
    """Those of FIF_EXTENSIONS."""
    bound = dict(Extension.objects.values_list("name", "launcher"))
    for name, text in settings.EXTENSIONS.items():
        if name not in BLUEPRINTS:
            raise ChainError(f"FIF_EXTENSIONS names {name}, but there are only {', '.join(BLUEPRINTS)}.")
        try:
            launcher = parse_address(text)
        except Refusal as refusal:
            raise ChainError(f"FIF_EXTENSIONS: {refusal}") from refusal
        if name not in bound:
            bind(deployment, name, launcher)
        elif bound[name] != launcher:
            raise ChainError(f"This database has its {name} at {bound[name]}. Correct FIF_EXTENSIONS.")


def bind(deployment: Deployment, name: str, launcher: ChecksumAddress) -> None:
    installed, chain = at(deployment, name, launcher), deployment.chain
    fields = {
        "launcher": launcher,
        "first_block": chain.read(chain.contract("Launcher", launcher).functions.firstBlock()),
        "addresses": {role: contract.address for role, contract in installed.contracts.items()},
        "epoch": Bridge.get_solo().epoch,
    }
    Extension.objects.get_or_create(name=name, defaults=fields)


def at(deployment: Deployment, name: str, launcher: ChecksumAddress) -> Installed:
    """Needs no database."""
    chain, roles = deployment.chain, BLUEPRINTS[name].contracts
    problem = ChainError(f"{launcher} is not a finished {name} of the deployment at {deployment.launcher}.")
    try:
        created = chain.read(chain.contract("Launcher", launcher).functions.created())
        if len(created) != len(roles):
            raise problem
        installed = _connect(deployment, name, tuple(zip(roles, created, strict=True)))
        if chain.read(installed[list(roles)[-1]].functions.game()) != deployment.game.address:
            raise problem
    except NodeDown:
        raise
    except ChainError:
        raise problem from None
    return installed


@lru_cache(8)
def _connect(
    deployment: Deployment, name: str, addresses: tuple[tuple[str, ChecksumAddress], ...]
) -> Installed:
    names = BLUEPRINTS[name].contracts
    return Installed(deployment, {role: deployment.chain.contract(names[role], at) for role, at in addresses})
