// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

/// @title A count of the logs that the site copies
/// @notice With it, the site notices when a node has left one out.
abstract contract Counted {
    /// @notice How many such logs this contract has made.
    uint256 public logCount;
}
