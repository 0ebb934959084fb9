// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {SafeCast} from "@openzeppelin/contracts/utils/math/SafeCast.sol";
import {DoubleEndedQueue} from "@openzeppelin/contracts/utils/structs/DoubleEndedQueue.sol";
import {FeePayer} from "./FeePayer.sol";
import {FIFTicket} from "./FIFTicket.sol";
import {FIFToken} from "./FIFToken.sol";
import {Guarded} from "./Guarded.sol";
import {Tallies} from "./Tallies.sol";
import {Treasury} from "./Treasury.sol";
import {WinnerBadge} from "./WinnerBadge.sol";
import {WinnerCoin} from "./WinnerCoin.sol";

/// @title The Game
/// @notice Holds the tokens behind tickets, pots and rewards.
/// @dev A batch burns its tickets when it is settled, and pays when it is released. Only its hash is kept in between.
/// Batches are released oldest first and struck newest first, so none ever pays out of a burn that is later undone.
contract Game is FeePayer, Guarded {
    using DoubleEndedQueue for DoubleEndedQueue.Bytes32Deque;
    using SafeERC20 for FIFToken;
    using Tallies for Tallies.Tally[];

    struct Parts {
        FIFToken token;
        FIFTicket ticket;
        WinnerCoin votes;
        WinnerBadge badge;
        Treasury treasury;
        address fund;
    }

    struct Keys {
        address operator;
        address guardian;
        address watcher;
    }

    struct Burn {
        address player;
        uint64 amount;
    }

    /// @dev `wins` and `bestScore` are the winner's totals, for the badge.
    struct Reward {
        address winner;
        uint64 amount;
        uint32 wins;
        uint64 bestScore;
    }

    struct Batch {
        uint64 number;
        Burn[] burns;
        Reward[] rewards;
        uint64 fees;
        bytes32 recordsHash;
    }

    struct Winnings {
        uint128 unclaimed;
        uint32 wins;
        uint64 bestScore;
    }

    struct Times {
        uint48 settledAt;
        uint48 releaseAt;
    }

    struct Totals {
        uint128 burnt;
        uint128 credited;
    }

    /// @notice The most burns, and the most rewards, in a batch.
    /// @dev Undoing a burn costs more gas than making it. Unbounded, a thief could send a batch too big to strike.
    uint256 public constant MAX_ENTRIES = 200;
    /// @notice The most batches that may wait at once, and so the most that the guardian ever has to strike.
    uint256 public constant MAX_PENDING = 64;

    /// @notice What tickets are bought with and rewards paid in.
    FIFToken public immutable token;
    /// @notice What games are played for.
    FIFTicket public immutable ticket;
    /// @notice Minted by claims.
    WinnerCoin public immutable votes;
    /// @notice Awarded by claims.
    WinnerBadge public immutable badge;
    /// @notice Seconds from a batch's settlement to its release.
    uint256 public immutable batchDelay;
    /// @notice The same for a large batch: one that, with those of the last `batchDelay`, takes over a tenth of all.
    uint256 public immutable largeBatchDelay;
    /// @notice The most that may be burnt, and the most that may be credited, in any 24 hours.
    uint256 public immutable dailyCap;

    /// @notice The number that the next batch must have. A struck batch's number is not used again.
    uint64 public nextBatch = 1;
    /// @notice What was left in the pots after a wind-down, and went to the Fund.
    uint128 public swept;
    /// @notice What each address may claim, and the record that its badge will then show.
    mapping(address winner => Winnings) public winnings;
    /// @notice The sum of what may be claimed.
    uint256 public totalUnclaimed;

    DoubleEndedQueue.Bytes32Deque private _pending;
    Tallies.Tally[] private _tallies;
    mapping(uint256 number => Times) private _times;

    /// @notice `buyer` turned `amount` of tokens into tickets.
    event TicketsBought(address indexed buyer, uint256 amount);
    /// @notice A batch has burnt its tickets. `release` and `strike` take `batch` as it is given here.
    event BatchSettled(uint256 indexed number, uint256 releaseAt, Batch batch);
    /// @notice A batch's fees are paid and its rewards claimable.
    event BatchReleased(uint256 indexed number);
    /// @notice A batch is undone.
    event BatchStruck(uint256 indexed number);
    /// @notice `winner` got `paid`, which is `amount` less the fee.
    event Claimed(address indexed winner, uint256 amount, uint256 paid);
    /// @notice After a wind-down, `holder`'s tickets turned back into `amount` of tokens.
    event Refunded(address indexed holder, uint256 amount);
    /// @notice After a wind-down, the Fund got the `amount` that was nobody's.
    event Swept(uint256 amount);

    /// @notice The batch is a replay, or skips a number.
    error WrongBatchNumber(uint256 expected);
    /// @notice The batch has more than `MAX_ENTRIES` burns or rewards.
    error BatchTooLong();
    /// @notice `MAX_PENDING` batches are waiting to be released.
    error TooManyPending();
    /// @notice For now there is room to burn only `burnLeft` and to credit only `creditLeft`.
    error OverDailyCap(uint256 burnLeft, uint256 creditLeft);
    /// @notice Rewards and fees would be more than all the tickets ever burnt.
    error MoreThanBurnt();
    /// @notice Only the oldest pending batch can be released.
    error NotOldestPending();
    /// @notice Only the newest pending batch can be struck.
    error NotNewestPending();
    /// @notice The batch's delay ends at `releaseAt`.
    error StillDelayed(uint256 releaseAt);
    /// @notice This address has no released reward.
    error NothingToClaim();
    /// @notice The pending batches must be released first.
    error BatchesPending();

    constructor(
        Parts memory parts,
        address author_,
        Keys memory keys,
        uint32 batchDelay_,
        uint32 largeBatchDelay_,
        uint64 dailyCap_
    ) FeePayer(author_, parts.treasury, parts.fund) Guarded(keys.operator, keys.guardian, keys.watcher) {
        token = parts.token;
        ticket = parts.ticket;
        votes = parts.votes;
        badge = parts.badge;
        batchDelay = batchDelay_;
        largeBatchDelay = Math.max(batchDelay_, largeBatchDelay_);
        dailyCap = dailyCap_;
    }

    /// @notice Buys tickets in one transaction, with an EIP-2612 permit for `amount`.
    function buyWithPermit(uint256 amount, uint256 deadline, uint8 v, bytes32 r, bytes32 s) external {
        // Anyone may submit a permit first. The allowance is then there already, and the purchase goes on.
        // solhint-disable-next-line no-empty-blocks
        try token.permit(msg.sender, address(this), amount, deadline, v, r, s) {} catch {}
        buy(amount);
    }

    // slither-disable-start reentrancy-no-eth
    /// @notice Burns a batch's tickets and starts its delay. With no delay it is released at once.
    /// @dev The ticket is this deployment's own, and calls nobody.
    function settle(Batch calldata batch) external onlyOperator whileOpen {
        if (batch.number != nextBatch) revert WrongBatchNumber(nextBatch);
        if (batch.burns.length > MAX_ENTRIES || batch.rewards.length > MAX_ENTRIES) revert BatchTooLong();
        if (_pending.length() == MAX_PENDING) revert TooManyPending();
        ++nextBatch;
        _noteSign();
        _count(_totalsOf(batch));
        uint256 dueAt = block.timestamp + _delay();
        _times[batch.number] = Times(uint48(block.timestamp), uint48(dueAt));
        emit BatchSettled(batch.number, dueAt, batch);
        if (batchDelay > 0) _pending.pushBack(_hash(batch));
        for (uint256 i = 0; i < batch.burns.length; ++i) ticket.burn(batch.burns[i].player, batch.burns[i].amount);
        if (batchDelay == 0) _release(batch);
    }
    // slither-disable-end reentrancy-no-eth

    /// @notice Pays the fees and credits the rewards of the oldest pending batch, after its delay. Anyone may call.
    function release(Batch calldata batch) external {
        if (!isWoundDown()) _requireNotPaused();
        if (_pending.empty() || _pending.popFront() != _hash(batch)) revert NotOldestPending();
        uint256 releaseAt = _times[batch.number].releaseAt;
        if (block.timestamp < releaseAt) revert StillDelayed(releaseAt);
        _release(batch);
    }

    /// @notice Undoes the newest pending batch: its tickets come back, it pays nothing, and it uses no cap.
    function strike(Batch calldata batch) external onlyGuardian {
        if (_pending.empty() || _pending.popBack() != _hash(batch)) revert NotNewestPending();
        _tallies.pop();
        emit BatchStruck(batch.number);
        for (uint256 i = 0; i < batch.burns.length; ++i) ticket.mint(batch.burns[i].player, batch.burns[i].amount);
    }

    /// @notice Pays `winner` all their released rewards, less the fee. Anyone may call; only the winner is paid.
    function claim(address winner) external {
        token.safeTransfer(winner, _claim(winner));
    }

    /// @notice Claims the caller's rewards, and spends what is left after the fee on tickets.
    function claimAndBuy() external {
        _issueTickets(_claim(msg.sender));
    }

    /// @notice After a wind-down, turns all of `holder`'s tickets into tokens, with no fee. Anyone may call.
    function refund(address holder) external {
        if (!isWoundDown()) revert NotEnded();
        uint256 amount = ticket.balanceOf(holder);
        // slither-disable-next-line incorrect-equality
        if (amount == 0) revert ZeroAmount();
        emit Refunded(holder, amount);
        ticket.burn(holder, amount);
        token.safeTransfer(holder, amount);
    }

    /// @notice After a wind-down, sends the Fund the tokens that back no ticket and no reward. Anyone may call.
    function sweep() external {
        if (!isWoundDown()) revert NotEnded();
        if (!_pending.empty()) revert BatchesPending();
        uint256 amount = token.balanceOf(address(this)) - ticket.totalSupply() - totalUnclaimed;
        // slither-disable-next-line incorrect-equality
        if (amount == 0) revert ZeroAmount();
        Tallies.Tally memory all = _tallies.latest();
        swept = all.burnt - all.credited;
        emit Swept(amount);
        token.safeTransfer(fund, amount);
    }

    /// @notice Over all batches that stand. The difference is the pots.
    function totals() external view returns (uint128 burnt, uint128 credited) {
        Tallies.Tally memory all = _tallies.latest();
        return (all.burnt, all.credited + swept);
    }

    /// @notice Over the batches of one UTC day, counted from 1970.
    function totalsOn(uint256 day) external view returns (uint128 burnt, uint128 credited) {
        return _tallies.between(day * 1 days, (day + 1) * 1 days);
    }

    /// @notice When a batch was settled.
    function settledAt(uint256 number) external view returns (uint256) {
        return _times[number].settledAt;
    }

    /// @notice How many batches are settled but neither released nor struck.
    function pendingBatches() external view returns (uint256) {
        return _pending.length();
    }

    /// @notice Buys tickets one to one with tokens that the caller has approved.
    function buy(uint256 amount) public {
        _issueTickets(amount);
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    /// @notice How much more may be burnt, and credited, just now.
    function capLeft() public view returns (uint256 burnLeft, uint256 creditLeft) {
        (uint256 burnt, uint256 credited) = _tallies.within(1 days);
        return (dailyCap - burnt, dailyCap - credited);
    }

    function _sendFee(address to, uint256 amount) internal override {
        token.safeTransfer(to, amount);
    }

    function _issueTickets(uint256 amount) private whileOpen {
        if (amount == 0) revert ZeroAmount();
        emit TicketsBought(msg.sender, amount);
        ticket.mint(msg.sender, amount);
    }

    function _count(Totals memory added) private {
        (uint256 burnLeft, uint256 creditLeft) = capLeft();
        if (added.burnt > burnLeft || added.credited > creditLeft) revert OverDailyCap(burnLeft, creditLeft);
        Tallies.Tally memory all = _tallies.latest();
        all.settledAt = uint48(block.timestamp);
        all.burnt += SafeCast.toUint104(added.burnt);
        all.credited += SafeCast.toUint104(added.credited);
        if (all.credited > all.burnt) revert MoreThanBurnt();
        _tallies.push(all);
    }

    /// @dev Of the batch that was just counted. Its neighbours count with it, or a thief would only split it up.
    /// "All" is the tokens behind tickets, pots and pending batches.
    function _delay() private view returns (uint256) {
        if (batchDelay == 0) return 0;
        (uint256 burnt, uint256 credited) = _tallies.within(batchDelay);
        uint256 all = token.balanceOf(address(this)) - totalUnclaimed;
        return 10 * Math.max(burnt, credited) > all ? largeBatchDelay : batchDelay;
    }

    function _release(Batch calldata batch) private {
        uint256 rewarded = 0;
        for (uint256 i = 0; i < batch.rewards.length; ++i) {
            Reward calldata reward = batch.rewards[i];
            uint128 unclaimed = winnings[reward.winner].unclaimed + reward.amount;
            winnings[reward.winner] = Winnings(unclaimed, reward.wins, reward.bestScore);
            rewarded += reward.amount;
        }
        totalUnclaimed += rewarded;
        emit BatchReleased(batch.number);
        if (batch.fees > 0) _payAsFee(batch.fees);
    }

    function _claim(address winner) private returns (uint256 paid) {
        Winnings memory won = winnings[winner];
        if (won.unclaimed == 0) revert NothingToClaim();
        delete winnings[winner];
        totalUnclaimed -= won.unclaimed;
        paid = afterFee(won.unclaimed);
        emit Claimed(winner, won.unclaimed, paid);
        _payFeeOn(won.unclaimed);
        votes.mint(winner, paid);
        badge.award(winner, won.wins, won.bestScore);
    }

    function _totalsOf(Batch calldata batch) private pure returns (Totals memory sum) {
        for (uint256 i = 0; i < batch.burns.length; ++i) sum.burnt += batch.burns[i].amount;
        sum.credited = batch.fees;
        for (uint256 i = 0; i < batch.rewards.length; ++i) {
            if (batch.rewards[i].winner == address(0)) revert ZeroAddress();
            sum.credited += batch.rewards[i].amount;
        }
    }

    function _hash(Batch calldata batch) private pure returns (bytes32) {
        return keccak256(abi.encode(batch));
    }
}
