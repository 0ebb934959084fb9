// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {GovernorCountingSimple} from "@openzeppelin/contracts/governance/extensions/GovernorCountingSimple.sol";
import {GovernorVotes} from "@openzeppelin/contracts/governance/extensions/GovernorVotes.sol";
import {Governor} from "@openzeppelin/contracts/governance/Governor.sol";
import {IVotes} from "@openzeppelin/contracts/governance/utils/IVotes.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Bytes} from "@openzeppelin/contracts/utils/Bytes.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {Checkpoints} from "@openzeppelin/contracts/utils/structs/Checkpoints.sol";
import {Game} from "./Game.sol";

/// @title The Fund
/// @notice Holds 2% of every claim, and spends it as the winners vote.
/// @dev A proposal may only call `payTokens` and `payTickets`, or be a `poll`. Any other call, such as an approval, could get round the cap.
contract Fund is GovernorCountingSimple, GovernorVotes {
    using Checkpoints for Checkpoints.Trace208;
    using SafeERC20 for IERC20;

    /// @dev Votes have six decimals, and times are in seconds.
    struct Rules {
        uint64 proposalThreshold;
        uint8 quorumPercent;
        uint64 quorumFloor;
        uint32 votingDelay;
        uint32 votingPeriod;
        uint32 timeLock;
        uint32 gracePeriod;
        uint8 spendingPercent;
    }

    /// @notice The span over which payments are capped.
    uint48 public constant SPENDING_WINDOW = 30 days;
    /// @notice The span of the votes that set the quorum, and of the payments that a proposal's votes must cover.
    uint48 public constant YEAR = 365 days;
    /// @notice The most payments in a proposal.
    /// @dev A cancellation repeats them all. Unbounded, a proposal could be too long for nodes to pass on its veto.
    uint256 public constant MAX_PAYMENTS = 100;
    uint256 private constant PAYMENT_CALL_BYTES = 4 + 32 + 32;

    /// @notice Sells the tickets, and names the guardian.
    Game public immutable game;
    /// @notice Fixed at deployment.
    Rules public rules;
    /// @notice What the Fund may pay in a year, for each hundred votes in favour of a proposal.
    /// @dev A vote costs 8.9% in fees, or 4.4% if one has all shares. The year's other payments count too,
    /// since the same votes can pass many proposals.
    uint256 public immutable payoutPercent;
    /// @notice A poll pays nothing, and is neither queued nor executed.
    mapping(uint256 proposalId => bool) public isPoll;

    Checkpoints.Trace208 private _totalPaid;

    /// @notice A vote paid `to` in FIF Tokens.
    event TokensPaid(address indexed to, uint256 amount);
    /// @notice A vote bought tickets for `to`.
    event TicketsPaid(address indexed to, uint256 amount);

    /// @notice A percentage is over 100, or a period that must have a length has none.
    error BadRules();
    /// @notice Call `index` does not pay a positive amount to another address with `payTokens` or `payTickets`.
    error NotAPayment(uint256 index);
    /// @notice The proposal has more than `MAX_PAYMENTS` payments.
    error TooManyPayments();
    /// @notice The voter held no Winner's ShareCoin before the proposal was made.
    error NoVotingWeight();
    /// @notice The time lock ends at `eta`.
    error TimeLocked(uint256 eta);
    /// @notice The Fund may pay only `left` for now.
    error OverSpendingCap(uint256 left);
    /// @notice The votes in favour allow only `left` for now.
    error OverVoteCap(uint256 left);
    /// @notice A poll has nothing to execute.
    error OnlyAPoll();

    constructor(IVotes votes, Game game_, Rules memory rules_, uint32 payoutPercent_)
        Governor("Find it First Fund")
        GovernorVotes(votes)
    {
        if (rules_.quorumPercent > 100 || rules_.spendingPercent > 100) revert BadRules();
        if (rules_.votingPeriod == 0 || rules_.gracePeriod == 0) revert BadRules();
        game = game_;
        rules = rules_;
        payoutPercent = payoutPercent_;
    }

    /// @notice Refuses ether, which no proposal could pay out.
    receive() external payable override {
        revert GovernorDisabledDeposit();
    }

    /// @notice For a proposal: sends `to` FIF Tokens.
    function payTokens(address to, uint256 amount) external onlyGovernance {
        _spend(amount);
        emit TokensPaid(to, amount);
        _money().safeTransfer(to, amount);
    }

    /// @notice For a proposal: buys tickets and sends them to `to`.
    function payTickets(address to, uint256 amount) external onlyGovernance {
        _spend(amount);
        emit TicketsPaid(to, amount);
        _money().forceApprove(address(game), amount);
        game.buy(amount);
        IERC20(game.ticket()).safeTransfer(to, amount);
    }

    /// @notice The one call of a proposal that only asks a question.
    function poll() external pure {
        revert OnlyAPoll();
    }

    /// @notice What a proposal with so many votes in its favour may pay now, besides being within `spendable`.
    /// @dev After a wind-down no more votes can be won, so they may also pay their own share of the Fund.
    function payableWith(uint256 forVotes) public view returns (uint256) {
        (uint256 paid, uint256 allowed) = (_paidWithin(YEAR), (forVotes * payoutPercent) / 100);
        if (game.isWoundDown() && forVotes > 0) {
            allowed = Math.max(allowed, ((_money().balanceOf(address(this)) + paid) * forVotes) / game.votes().totalSupply());
        }
        return Math.saturatingSub(allowed, paid);
    }

    /// @notice What may be paid now: a share of the balance plus the last 30 days' payments, less those payments.
    function spendable() public view returns (uint256) {
        uint256 recent = _paidWithin(SPENDING_WINDOW);
        uint256 cap = ((_money().balanceOf(address(this)) + recent) * rules.spendingPercent) / 100;
        return Math.saturatingSub(cap, recent);
    }

    /// @notice As in the Governor, but a passed proposal expires if nobody queues it, or executes it, in time.
    function state(uint256 proposalId) public view override returns (ProposalState) {
        ProposalState plain = super.state(proposalId);
        if (plain == ProposalState.Active && clock() <= super.proposalSnapshot(proposalId)) {
            return ProposalState.Pending;
        }
        if ((plain == ProposalState.Succeeded && !isPoll[proposalId]) || plain == ProposalState.Queued) {
            uint256 readyAt = Math.max(proposalDeadline(proposalId), proposalEta(proposalId));
            if (clock() > readyAt + rules.gracePeriod) return ProposalState.Expired;
        }
        return plain;
    }

    /// @notice When weights are read: the second before the proposal, so that nobody can win votes in answer to it.
    /// @dev The Governor would read them when voting opens, which is the `voteStart` of `ProposalCreated`.
    function proposalSnapshot(uint256 proposalId) public view override returns (uint256) {
        return Math.saturatingSub(super.proposalSnapshot(proposalId), votingDelay() + 1);
    }

    /// @notice The votes for and abstaining that a proposal needs: a share of the last year's, but at least a floor.
    /// @dev A wind-down lifts the floor for later proposals, since it may then be out of reach for good.
    function quorum(uint256 timepoint) public view override returns (uint256) {
        uint256 won = token().getPastTotalSupply(timepoint) - token().getPastTotalSupply(Math.saturatingSub(timepoint, YEAR));
        uint256 floor = rules.quorumFloor;
        if (game.isWoundDown() && timepoint >= game.woundDownAt()) {
            floor = Math.min(floor, (token().getPastTotalSupply(timepoint) * rules.quorumPercent) / 100);
        }
        return Math.max(floor, Math.ceilDiv(won * rules.quorumPercent, 100));
    }

    /// @notice The votes that a proposer needs. After a wind-down, any will do.
    function proposalThreshold() public view override returns (uint256) {
        return game.isWoundDown() ? Math.min(1, rules.proposalThreshold) : rules.proposalThreshold;
    }

    /// @notice Seconds from a proposal to the opening of its vote.
    function votingDelay() public view override returns (uint256) {
        return rules.votingDelay;
    }

    /// @notice Seconds that a vote stays open.
    function votingPeriod() public view override returns (uint256) {
        return rules.votingPeriod;
    }

    /// @notice Every payment waits out the time lock.
    function proposalNeedsQueuing(uint256 proposalId) public view override returns (bool) {
        return !isPoll[proposalId];
    }

    function _propose(
        address[] memory targets,
        uint256[] memory values,
        bytes[] memory calldatas,
        string memory description,
        address proposer
    ) internal override returns (uint256 proposalId) {
        if (targets.length > MAX_PAYMENTS) revert TooManyPayments();
        proposalId = super._propose(targets, values, calldatas, description, proposer);
        bool asks = targets.length == 1 && Bytes.equal(calldatas[0], abi.encodeCall(this.poll, ()));
        if (asks) isPoll[proposalId] = true;
        for (uint256 i = 0; i < targets.length; ++i) {
            if (targets[i] != address(this) || values[i] != 0 || !(asks || _isPayment(calldatas[i]))) revert NotAPayment(i);
        }
    }

    function _countVote(uint256 proposalId, address voter, uint8 support, uint256 weight, bytes memory params)
        internal
        override(Governor, GovernorCountingSimple)
        returns (uint256)
    {
        if (weight == 0) revert NoVotingWeight();
        return super._countVote(proposalId, voter, support, weight, params);
    }

    function _executeOperations(
        uint256 proposalId,
        address[] memory targets,
        uint256[] memory values,
        bytes[] memory calldatas,
        bytes32 descriptionHash
    ) internal override {
        if (msg.value > 0) revert GovernorDisabledDeposit();
        if (clock() < proposalEta(proposalId)) revert TimeLocked(proposalEta(proposalId));
        (, uint256 forVotes, ) = proposalVotes(proposalId);
        (uint256 left, uint256 paidBefore) = (payableWith(forVotes), _totalPaid.latest());
        super._executeOperations(proposalId, targets, values, calldatas, descriptionHash);
        if (_totalPaid.latest() - paidBefore > left) revert OverVoteCap(left);
    }

    function _queueOperations(uint256, address[] memory, uint256[] memory, bytes[] memory, bytes32)
        internal
        view
        override
        returns (uint48)
    {
        return clock() + rules.timeLock;
    }

    function _validateCancel(uint256 proposalId, address caller) internal view override returns (bool) {
        if (isPoll[proposalId] && clock() > proposalDeadline(proposalId)) return false;
        return
            caller == proposalProposer(proposalId) ||
            (caller == game.guardian() && state(proposalId) == ProposalState.Queued);
    }

    function _spend(uint256 amount) private {
        if (amount > spendable()) revert OverSpendingCap(spendable());
        // slither-disable-next-line unused-return
        _totalPaid.push(clock(), SafeCast.toUint208(_totalPaid.latest() + amount));
    }

    function _paidWithin(uint48 span) private view returns (uint256) {
        return _totalPaid.latest() - _totalPaid.upperLookupRecent(clock() - span);
    }

    function _money() private view returns (IERC20) {
        return game.token();
    }

    function _isPayment(bytes memory call) private view returns (bool) {
        bytes4 selector = bytes4(call);
        if (call.length != PAYMENT_CALL_BYTES) return false;
        if (selector != this.payTokens.selector && selector != this.payTickets.selector) return false;
        (address to, uint256 amount) = abi.decode(Bytes.slice(call, 4), (address, uint256));
        return to != address(0) && to != address(this) && amount > 0;
    }
}
