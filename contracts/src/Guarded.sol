// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {Pausable} from "@openzeppelin/contracts/utils/Pausable.sol";

/// @title The keys, and the way out if they are gone
/// @notice The operator settles games from a server. Two watchers can pause it. The guardian can also replace all.
abstract contract Guarded is Pausable {
    /// @notice After this long without a sign of the operator, anyone may wind the Game down.
    uint256 public constant MAX_SILENCE = 90 days;

    /// @notice May send batches.
    address public operator;
    /// @notice When the operator last settled or called `keepAlive`, or else when the Game was made.
    uint48 public lastSign;
    /// @notice When the Game ended for good, or zero.
    uint48 public woundDownAt;
    /// @notice May pause, and do nothing else. Zero if there is none.
    address public watcher;
    /// @notice The same, for a key that is never on the server, where a thief could send its gas away.
    address public outsideWatcher;
    /// @notice May pause, strike batches, replace the other keys, wind down, and cancel a proposal in its time lock.
    address public guardian;
    /// @notice Becomes the guardian on accepting.
    address public nextGuardian;

    /// @notice There is a new operator.
    event OperatorChanged(address indexed operator);
    /// @notice There is a new watcher.
    event WatcherChanged(address indexed watcher);
    /// @notice There is a new outside watcher.
    event OutsideWatcherChanged(address indexed watcher);
    /// @notice The Game has ended for good.
    event WoundDown(address indexed caller);
    /// @notice The guardian has named a successor; zero withdraws the offer.
    event GuardianOffered(address indexed nextGuardian);
    /// @notice There is a new guardian.
    event GuardianChanged(address indexed guardian);

    /// @notice The caller is not the operator.
    error OnlyOperator();
    /// @notice The caller is not the guardian.
    error OnlyGuardian();
    /// @notice The caller has not been offered the guardian's place.
    error OnlyNextGuardian();
    /// @notice Operator, guardian and watcher must differ, and only the watcher may be zero.
    error KeysNotSeparate();
    /// @notice Only the guardian may wind the Game down before `from`.
    error OperatorNotGone(uint256 from);
    /// @notice The Game is wound down.
    error Ended();
    /// @notice The Game is not wound down.
    error NotEnded();

    modifier onlyOperator() {
        if (msg.sender != operator) revert OnlyOperator();
        _;
    }

    modifier onlyGuardian() {
        if (msg.sender != guardian) revert OnlyGuardian();
        _;
    }

    modifier whileOpen() {
        if (isWoundDown()) revert Ended();
        _requireNotPaused();
        _;
    }

    constructor(address operator_, address guardian_, address watcher_) {
        _setKeys(operator_, guardian_, watcher_);
        _noteSign();
    }

    /// @notice For an operator with nothing to settle. It is refused in a pause, so no pause can hold tickets for ever.
    function keepAlive() external onlyOperator whileOpen {
        _noteSign();
    }

    /// @notice Ends the Game for good. Pending batches can then be released despite a pause, and tickets refunded.
    function windDown() external {
        if (isWoundDown()) revert Ended();
        uint256 from = lastSign + MAX_SILENCE;
        if (msg.sender != guardian && block.timestamp < from) revert OperatorNotGone(from);
        woundDownAt = uint48(block.timestamp);
        emit WoundDown(msg.sender);
    }

    /// @notice Stops buying tickets, settling and releasing. Claims, redeeming and dividends go on.
    /// @dev For the watchers too.
    function pause() external {
        if (msg.sender != guardian && msg.sender != watcher && msg.sender != outsideWatcher) revert OnlyGuardian();
        _pause();
    }

    /// @notice Ends a pause. Strike bad batches first: anyone may release them once their delay is over.
    function unpause() external onlyGuardian {
        _unpause();
    }

    /// @notice Replaces the operator.
    function setOperator(address operator_) external onlyGuardian {
        _setKeys(operator_, guardian, watcher);
    }

    /// @notice Replaces the watcher. Zero leaves the Game without one.
    function setWatcher(address watcher_) external onlyGuardian {
        _setKeys(operator, guardian, watcher_);
    }

    /// @notice Replaces the outside watcher, or with zero removes it.
    function setOutsideWatcher(address watcher_) external onlyGuardian {
        outsideWatcher = watcher_;
        emit OutsideWatcherChanged(watcher_);
    }

    /// @notice Names a successor, who must accept, so that a mistyped address loses nothing.
    function offerGuardian(address next) external onlyGuardian {
        nextGuardian = next;
        emit GuardianOffered(next);
    }

    /// @notice Takes the guardian's place.
    function acceptGuardian() external {
        if (msg.sender != nextGuardian) revert OnlyNextGuardian();
        delete nextGuardian;
        _setKeys(operator, msg.sender, watcher);
    }

    /// @notice True for good, once tickets are no longer sold or played for.
    function isWoundDown() public view returns (bool) {
        return woundDownAt != 0;
    }

    function _noteSign() internal {
        lastSign = uint48(block.timestamp);
    }

    function _setKeys(address operator_, address guardian_, address watcher_) private {
        if (operator_ == guardian_ || operator_ == address(0) || guardian_ == address(0)) revert KeysNotSeparate();
        if (watcher_ == operator_ || watcher_ == guardian_) revert KeysNotSeparate();
        if (operator_ != operator) emit OperatorChanged(operator_);
        if (watcher_ != watcher) emit WatcherChanged(watcher_);
        if (guardian_ != guardian) emit GuardianChanged(guardian_);
        (operator, guardian, watcher) = (operator_, guardian_, watcher_);
    }
}
