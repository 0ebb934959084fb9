from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError
from django.utils import timezone

from dao.mirror import following, states
from dao.models import Holder, Member, Mirror, Proposal
from wallet.binding import site_chain, site_deployment
from wallet.chain.client import ChainError
from wallet.models import Bridge


class Command(BaseCommand):
    help = (
        "Copy shares, votes and proposals from the chain afresh. Discussions stay. The site may be running."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            is_indexed = Bridge.objects.filter(indexed_block__isnull=False).exists()
        except DatabaseError:
            is_indexed = False
        if not is_indexed:
            raise CommandError("This site has not read its chain yet. Start it with `fif serve` first.")
        try:
            with site_chain():
                following.start_over(site_deployment())
                following.catch_up(site_deployment())
        except ChainError as error:
            raise CommandError(f"{error} The site goes on from where this stopped.") from error
        states.advance(now=timezone.now())
        self.stdout.write(
            f"Rebuilt to block {Mirror.objects.get().block}. Proposals: {Proposal.objects.count()}. "
            f"Members: {Member.objects.count()}. Shareholders: {Holder.objects.filter(shares__gt=0).count()}."
        )
