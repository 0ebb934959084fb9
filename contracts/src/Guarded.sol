// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {Pausable} from "@openzeppelin/contracts/utils/Pausable.sol";

/// @title The two keys
/// @notice The operator settles games from a server. The guardian, a separate key, can stop and replace it.
abstract contract Guarded is Pausable {
    /// @notice May send batches.
    address public operator;
    /// @notice May pause, strike batches, replace the operator and cancel a proposal in its time lock.
    address public guardian;
    /// @notice Becomes the guardian on accepting.
    address public nextGuardian;

    /// @notice There is a new operator.
    event OperatorChanged(address indexed operator);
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
    /// @notice Operator and guardian must be two different keys, and neither zero.
    error KeysNotSeparate();

    modifier onlyOperator() {
        if (msg.sender != operator) revert OnlyOperator();
        _;
    }

    modifier onlyGuardian() {
        if (msg.sender != guardian) revert OnlyGuardian();
        _;
    }

    constructor(address operator_, address guardian_) {
        _setKeys(operator_, guardian_);
    }

    /// @notice Stops buying tickets, settling and releasing. Claims, redeeming and dividends go on.
    function pause() external onlyGuardian {
        _pause();
    }

    /// @notice Ends a pause. Strike bad batches first: anyone may release them once their delay is over.
    function unpause() external onlyGuardian {
        _unpause();
    }

    /// @notice Replaces the operator.
    function setOperator(address operator_) external onlyGuardian {
        _setKeys(operator_, guardian);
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
        _setKeys(operator, msg.sender);
    }

    function _setKeys(address operator_, address guardian_) private {
        if (operator_ == guardian_ || operator_ == address(0) || guardian_ == address(0)) revert KeysNotSeparate();
        if (operator_ != operator) emit OperatorChanged(operator_);
        if (guardian_ != guardian) emit GuardianChanged(guardian_);
        (operator, guardian) = (operator_, guardian_);
    }
}
