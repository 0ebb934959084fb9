from django.urls import path

from wallet.actions import money
from wallet.pages import batches, connecting, history, limits, operations, overview
from wallet.pages.operations import act

STEP = "wallet/operations/<uuid:operation_id>/<int:position>"

urlpatterns = [
    path("wallet/", overview.overview, name="wallet"),
    path("wallet/purse/", overview.purse, name="wallet_purse"),
    path("wallet/faucet/", overview.faucet, name="wallet_faucet"),
    path("wallet/connect/", connecting.connect, name="wallet_connect"),
    path("wallet/connect/challenge/", connecting.challenge, name="wallet_challenge"),
    path("wallet/connect/verify/", connecting.verify, name="wallet_verify"),
    path("wallet/connect/practice/", connecting.use_practice_wallet, name="wallet_practice"),
    path("wallet/disconnect/", connecting.disconnect, name="wallet_disconnect"),
    path("wallet/buy/", act, {"action": money.Buy}, name="wallet_buy"),
    path("wallet/mint/", act, {"action": money.Mint}, name="wallet_mint"),
    path("wallet/redeem/", act, {"action": money.Redeem}, name="wallet_redeem"),
    path("wallet/claim/", act, {"action": money.Claim}, name="wallet_claim"),
    path("wallet/claim-and-buy/", act, {"action": money.ClaimAndBuy}, name="wallet_claim_and_buy"),
    path("wallet/refund/", act, {"action": money.Refund}, name="wallet_refund"),
    path("wallet/batches/<int:number>.json", batches.signed, name="signed_batches"),
    path("wallet/operations/<uuid:operation_id>/", operations.operation, name="operation"),
    path(f"{STEP}/next/", operations.next_request, name="operation_next"),
    path(f"{STEP}/sent/", operations.sent, name="operation_sent"),
    path(f"{STEP}/declined/", operations.declined, name="operation_declined"),
    path("wallet/history/", history.page, name="wallet_history"),
    path("wallet/history.csv", history.export, name="wallet_export"),
    path("wallet/limits/", limits.play_limits, name="play_limits"),
]
