// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

/// @title What the batches that stand have burnt and credited, by time
/// @notice For the daily cap, and for telling a large batch.
/// @dev Running totals, as in OpenZeppelin's Checkpoints. Those cannot drop their newest entry, which a strike must.
library Tallies {
    struct Tally {
        uint48 settledAt;
        uint104 burnt;
        uint104 credited;
    }

    /// @dev Over all batches.
    function latest(Tally[] storage all) internal view returns (Tally memory tally) {
        if (all.length > 0) tally = all[all.length - 1];
    }

    /// @dev Over the batches that were settled from `from`, and before `to`.
    function between(Tally[] storage all, uint256 from, uint256 to) internal view returns (uint128, uint128) {
        (Tally memory first, Tally memory last) = (_before(all, from), _before(all, to));
        return (last.burnt - first.burnt, last.credited - first.credited);
    }

    /// @dev Over the batches that were settled less than `span` seconds ago.
    function within(Tally[] storage all, uint256 span) internal view returns (uint128, uint128) {
        return between(all, span > block.timestamp ? 0 : block.timestamp + 1 - span, block.timestamp + 1);
    }

    function _before(Tally[] storage all, uint256 time) private view returns (Tally memory tally) {
        (uint256 low, uint256 high) = (0, all.length);
        if (high > 0 && all[high - 1].settledAt < time) low = high;
        while (low < high) {
            uint256 middle = (low + high) / 2;
            if (all[middle].settledAt < time) low = middle + 1;
            else high = middle;
        }
        if (low > 0) tally = all[low - 1];
    }
}
