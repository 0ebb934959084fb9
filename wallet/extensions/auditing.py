"""The extensions' part of the audit."""

from datetime import datetime

from wallet import audit
from wallet.chain.client import ChainError
from wallet.chain.deployment import Deployment
from wallet.extensions import following, installing
from wallet.extensions.blueprints import BLUEPRINTS
from wallet.models import Bridge, Extension


def check(deployment: Deployment, *, now: datetime) -> list[audit.Check]:
    with audit.snapshot():
        checks = [each for blueprint in BLUEPRINTS.values() for each in blueprint.check_books()]
    try:
        following.catch_up(deployment, now=now)
        for name, blueprint in BLUEPRINTS.items():
            with audit.snapshot():
                row, books = Extension.objects.filter(name=name).first(), blueprint.read_books()
                is_current = row and following.is_current(row, Bridge.get_solo())
            if row and row.block and is_current and (installed := installing.find(deployment, name)):
                checks += blueprint.check_chain(installed, books, row.block)
    except ChainError as error:
        checks.append(audit.Check(audit.READABLE, {}, [str(error)]))
    return checks
