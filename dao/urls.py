from django.urls import path, re_path

from dao.actions import deciding
from dao.actions.shares import BuyShares, SendShares, Withdraw
from dao.pages import drafting, fund, proposal, shares
from dao.pages.acting import on_proposal, on_shares

PROPOSAL = r"^dao/proposals/(?P<proposal_id>[0-9a-f]{64})"

urlpatterns = [
    path("dao/", fund.overview, name="fund"),
    path("dao/shares/", shares.overview, name="shares"),
    path("dao/shares/quote/", shares.quote, name="shares_quote"),
    path("dao/shares/buy/", on_shares, {"action": BuyShares}, name="shares_buy"),
    path("dao/shares/send/", on_shares, {"action": SendShares}, name="shares_send"),
    path("dao/shares/withdraw/", on_shares, {"action": Withdraw}, name="shares_withdraw"),
    path("dao/proposals/new/", drafting.new, name="proposal_new"),
    path("dao/proposals/preview/", drafting.preview, name="proposal_preview"),
    re_path(f"{PROPOSAL}/$", proposal.page, name="proposal"),
    re_path(f"{PROPOSAL}/vote/$", on_proposal, {"action": deciding.CastVote}, name="proposal_vote"),
    re_path(f"{PROPOSAL}/queue/$", on_proposal, {"action": deciding.Queue}, name="proposal_queue"),
    re_path(f"{PROPOSAL}/execute/$", on_proposal, {"action": deciding.Execute}, name="proposal_execute"),
    re_path(f"{PROPOSAL}/cancel/$", on_proposal, {"action": deciding.Cancel}, name="proposal_cancel"),
    re_path(
        PROPOSAL + r"/comments/(?P<comment_id>[0-9]{1,18})/remove/$",
        proposal.remove_comment,
        name="comment_remove",
    ),
]
