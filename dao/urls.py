from django.urls import path, re_path

from dao.actions import deciding
from dao.actions.delegating import Delegate, TakeBack
from dao.actions.shares import BuyShares, SendShares, Withdraw
from dao.pages import api, drafting, fund, members, proposal, shares, statement, voting
from dao.pages.acting import on_proposal, on_shares, on_votes

PROPOSAL = r"^dao/proposals/(?P<proposal_id>[0-9a-f]{64})"

urlpatterns = [
    path("dao/", fund.overview, name="fund"),
    path("dao/members/", members.overview, name="members"),
    path("dao/members/delegate/", on_votes, {"action": Delegate}, name="votes_delegate"),
    path("dao/members/take-back/", on_votes, {"action": TakeBack}, name="votes_take_back"),
    path("dao/statement/", statement.page, name="statement"),
    re_path(r"^dao/drafts/(?P<draft_id>[0-9]{1,18})/delete/$", drafting.delete_draft, name="draft_delete"),
    path("dao/shares/", shares.overview, name="shares"),
    path("dao/shares/quote/", shares.quote, name="shares_quote"),
    path("dao/shares/buy/", on_shares, {"action": BuyShares}, name="shares_buy"),
    path("dao/shares/send/", on_shares, {"action": SendShares}, name="shares_send"),
    path("dao/shares/withdraw/", on_shares, {"action": Withdraw}, name="shares_withdraw"),
    path("dao/proposals/new/", drafting.new, name="proposal_new"),
    path("dao/proposals/preview/", drafting.preview, name="proposal_preview"),
    re_path(f"{PROPOSAL}/$", proposal.page, name="proposal"),
    re_path(f"{PROPOSAL}/vote/$", voting.vote, name="proposal_vote"),
    re_path(f"{PROPOSAL}/vote/sign/$", voting.sign, name="vote_sign"),
    re_path(f"{PROPOSAL}/vote/practice/$", voting.sign_with_practice_key, name="vote_sign_practice"),
    re_path(rf"{PROPOSAL}/ballot\.json$", api.ballot),
    re_path(rf"{PROPOSAL}/vote\.json$", api.signed_vote),
    re_path(f"{PROPOSAL}/queue/$", on_proposal, {"action": deciding.Queue}, name="proposal_queue"),
    re_path(f"{PROPOSAL}/execute/$", on_proposal, {"action": deciding.Execute}, name="proposal_execute"),
    re_path(f"{PROPOSAL}/cancel/$", on_proposal, {"action": deciding.Cancel}, name="proposal_cancel"),
    re_path(
        PROPOSAL + r"/comments/(?P<comment_id>[0-9]{1,18})/remove/$",
        proposal.remove_comment,
        name="comment_remove",
    ),
]
