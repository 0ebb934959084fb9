import time
from argparse import ArgumentParser
from datetime import UTC, datetime
from typing import Any

from django.core.management import CommandError
from eth_account.signers.local import LocalAccount
from web3.contract.contract import ContractFunction

from wallet.addresses import parse_address
from wallet.amounts import format_units, parse_units
from wallet.binding import configured_launcher
from wallet.chain import guarding
from wallet.chain.client import Chain, ChainError, Reverted
from wallet.chain.deployment import Deployment
from wallet.chain.watching import Watch
from wallet.management.base import ChainCommand, argument, site_address
from wallet.practice.keys import practice_key
from wallet.practice.opening import deploy_once, practice_chain

REFUSALS = {
    "OnlyGuardian": "This key is not the guardian's.",
    "OnlyNextGuardian": "This key has not been offered the guardian's place.",
    "EnforcedPause": "The Game is paused already.",
    "ExpectedPause": "The Game is not paused.",
    "KeysNotSeparate": "Operator, guardian and watcher must be different keys.",
    "OperatorNotGone": "Only the guardian can wind the Game down before the operator is silent for 90 days.",
    "Ended": "The Game is wound down already.",
    "NotEnded": "Tickets are refunded only after a wind-down.",
    "ZeroAmount": "That address has no tickets.",
    "GovernorUnableToCancel": "Only the guardian can cancel another's proposal, and only while it is queued.",
}
NEW_ACTIONS = ("replace-watcher", "watch", "wind-down", "refund")
WATCH_EVERY_S = 30


class Command(ChainCommand):
    help = (
        "The guardian's actions. Without --url or FIF_CHAIN_URL they are on the practice chain, with its key."
    )
    key_variable = "FIF_GUARDIAN_KEY"

    deployment: Deployment

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        address = argument(parse_address)
        parser.add_argument(
            "--deployment", type=address, help="the launcher's address (default: FIF_DEPLOYMENT)"
        )
        action = parser.add_subparsers(dest="action", required=True).add_parser
        action("status", help="show the keys and the pending batches; needs no key")
        action("pause", help="stop buying, settling and releasing")
        action("unpause", help="end a pause")
        action("strike", help="pause, and undo this batch and all later ones").add_argument("batch", type=int)
        action("replace-operator", help="take away the operator's key").add_argument("address", type=address)
        action("cancel", help="cancel a queued proposal").add_argument("proposal", type=proposal_id)
        action("offer", help="name the next guardian").add_argument("address", type=address)
        action("accept", help="become the guardian, with the key that was named")
        watcher = action("replace-watcher", help="name a key that may pause")
        watcher.add_argument("address", type=address)
        watcher.add_argument("--outside", action="store_true", help="the one that is not on the server")
        watch = action(
            "watch", help="keep pausing for batches that the site did not send; with the watcher's key"
        )
        watch.add_argument("site", type=site_address, help="such as https://play.example.com")
        watch.add_argument(
            "--max", type=argument(parse_units), help="also if the batches of one delay take more tickets"
        )
        watch.add_argument("--once", action="store_true", help="look once, and exit")
        action("wind-down", help="end the Game for good").add_argument("--yes", action="store_true")
        action("release", help="release the batches that are due; after a wind-down, also empty the pots")
        action("refund", help="after a wind-down, turn tickets into tokens").add_argument(
            "address", type=address
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if options["url"]:
            chain = Chain(options["url"])
            with chain.in_sequence():
                self.deployment = Deployment.at(chain, options["deployment"] or configured_launcher(chain))
                self.act(options)
        elif options["deployment"]:
            raise CommandError("Give --url as well, or set FIF_CHAIN_URL.")
        else:
            with practice_chain() as chain:
                self.deployment = deploy_once(chain)
                self.stdout.write("On the practice chain.")
                self.act(options)

    def act(self, options: dict[str, Any]) -> None:
        if options["action"] == "status":
            self.status()
            return
        if options["action"] in NEW_ACTIONS and self.deployment.version == 1:
            raise CommandError("This deployment has version 1 of the contracts, which cannot do that.")
        if options["action"] == "watch":
            self.key_variable = "FIF_WATCHER_KEY"
        key = (
            self.signer(options["key_file"])
            if options["url"] or options["key_file"]
            else practice_key("guardian")
        )
        game = self.deployment.game.functions
        match options["action"]:
            case "pause":
                self.send(game.pause(), key, "Paused")
            case "unpause":
                self.send(game.unpause(), key, "Unpaused")
            case "strike":
                self.strike(options["batch"], key)
            case "replace-operator":
                self.send(
                    game.setOperator(options["address"]), key, f"The operator is now {options['address']}"
                )
            case "cancel":
                self.send(
                    guarding.cancellation(self.deployment, options["proposal"]), key, "Cancelled the proposal"
                )
            case "offer":
                self.send(game.offerGuardian(options["address"]), key, f"Offered to {options['address']}")
            case "accept":
                self.send(game.acceptGuardian(), key, f"The guardian is now {key.address}")
            case "replace-watcher":
                naming = game.setOutsideWatcher if options["outside"] else game.setWatcher
                self.send(naming(options["address"]), key, f"{options['address']} is now a watcher")
            case "watch":
                self.watch(Watch(self.deployment, options["site"], options["max"]), key, once=options["once"])
            case "wind-down":
                self.wind_down(key, is_sure=options["yes"])
            case "release":
                self.release(key)
            case "refund":
                self.send(game.refund(options["address"]), key, f"Refunded {options['address']}")
        if options["action"] in ("replace-operator", "unpause") and (
            waiting := self.deployment.chain.read(game.pendingBatches())
        ):
            self.stdout.write(
                f"Pending batches: {waiting}. Strike any that are not yours, or they will pay out."
            )

    def status(self) -> None:
        read, game = self.deployment.chain.read, self.deployment.game.functions
        self.stdout.write(f"The Game is {'paused' if read(game.paused()) else 'running'}.")
        self.stdout.write(f"Operator: {read(game.operator())}\nGuardian: {read(game.guardian())}")
        if self.deployment.version > 1:
            self.stdout.write(
                f"Watcher: {read(game.watcher())}\nOutside watcher: {read(game.outsideWatcher())}"
            )
            gone_at = datetime.fromtimestamp(read(game.lastSign()) + read(game.MAX_SILENCE()), UTC)
            self.stdout.write(
                "It is wound down."
                if read(game.isWoundDown())
                else f"If the operator stays silent, anyone can wind down from {gone_at:%Y-%m-%d %H:%M} UTC."
            )
        pending = guarding.pending_batches(self.deployment)
        self.stdout.write(f"Pending batches: {len(pending)}")
        for settled in pending:
            batch, release_at = settled["batch"], datetime.fromtimestamp(settled["releaseAt"], UTC)
            burnt, rewarded = (sum(entry["amount"] for entry in batch[side]) for side in ("burns", "rewards"))
            self.stdout.write(
                f"Batch {batch['number']} burnt {format_units(burnt)}, "
                f"and pays {format_units(rewarded)} in rewards "
                f"and {format_units(batch['fees'])} in fees from {release_at:%Y-%m-%d %H:%M:%S} UTC."
            )

    def strike(self, number: int, key: LocalAccount) -> None:
        read, game = self.deployment.chain.read, self.deployment.game.functions
        if not 0 < number < read(game.nextBatch()):
            raise CommandError(f"There is no batch {number}.")
        # Before the slow look-up, so that no batch is released or added meanwhile.
        if not read(game.paused()):
            self.send(game.pause(), key, "Paused")
        pending = guarding.pending_batches(self.deployment)
        if number not in [each["number"] for each in pending]:
            raise CommandError(
                f"Batch {number} was already released or struck, so nothing was struck. "
                "The Game stays paused; `fif guardian status` lists the pending batches."
            )
        for each in reversed(pending):
            if each["number"] >= number:
                self.send(game.strike(each["batch"]), key, f"Struck batch {each['number']}")
        self.stdout.write("The Game stays paused. Replace the operator before you unpause.")

    def watch(self, watch: Watch, key: LocalAccount, *, once: bool) -> None:
        read, game = self.deployment.chain.read, self.deployment.game.functions
        if key.address not in map(read, (game.outsideWatcher(), game.watcher(), game.guardian())):
            raise CommandError("This key is neither a watcher's nor the guardian's, so it could not pause.")
        while True:
            try:
                if objections := watch.objections():
                    self.stdout.write("\n".join(set(objections.values())))
                    if not read(game.paused()):
                        self.deployment.chain.send(game.pause(), key)
                    watch.settle(objections)
                    self.stdout.write(
                        "The Game is paused. The guardian should look at `fif guardian status`."
                    )
            except ChainError as error:
                if once:
                    raise
                self.stderr.write(f"{error} Trying again.")
            if once:
                return
            self.stdout.flush()
            time.sleep(WATCH_EVERY_S)

    def wind_down(self, key: LocalAccount, *, is_sure: bool) -> None:
        if not is_sure:
            raise CommandError(
                "This cannot be undone. Wins that are not settled are lost, the pots go to the Fund, and "
                "pending batches can be released despite a pause, so strike any bad one first. Add --yes."
            )
        read, game = self.deployment.chain.read, self.deployment.game.functions
        if key.address == read(game.guardian()) and read(game.paused()) and read(game.pendingBatches()):
            raise CommandError(
                "The pause holds batches back, and a wind-down would let them pay out. See `fif guardian "
                "status`. Strike those that are not yours, and unpause first."
            )
        self.send(game.windDown(), key, "Wound down")

    def release(self, key: LocalAccount) -> None:
        chain, game = self.deployment.chain, self.deployment.game.functions
        for settled in guarding.pending_batches(self.deployment):
            try:
                chain.send(game.release(settled["batch"]), key)
            except Reverted as refusal:
                why = "is still in its delay" if refusal.name == "StillDelayed" else f"waits. {refusal}"
                raise CommandError(f"Batch {settled['number']} {why.rstrip('.')}.") from refusal
            self.stdout.write(f"Released batch {settled['number']}.")
        if self.deployment.version > 1 and chain.read(game.isWoundDown()):
            burnt, credited = chain.read(game.totals())
            if burnt > credited:
                self.send(game.sweep(), key, f"The Fund got the pots, {format_units(burnt - credited)}")
        self.stdout.write("No batch is pending.")

    def send(self, call: ContractFunction, key: LocalAccount, done: str) -> None:
        try:
            receipt = self.deployment.chain.send(call, key)
        except Reverted as refusal:
            raise CommandError(REFUSALS.get(refusal.name, str(refusal))) from refusal
        self.stdout.write(f"{done} (transaction {receipt['transactionHash'].to_0x_hex()}).")


def proposal_id(text: str) -> int:
    if not 0 <= (number := int(text, 0)) < 2**256:
        raise ValueError(text)
    return number
