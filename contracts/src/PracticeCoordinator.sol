// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {VRFV2PlusClient} from "@chainlink/contracts/src/v0.8/vrf/dev/libraries/VRFV2PlusClient.sol";
import {VRFConsumerBaseV2Plus} from "@chainlink/contracts/src/v0.8/vrf/dev/VRFConsumerBaseV2Plus.sol";

/// @title Stands in for Chainlink VRF on the practice chain
/// @notice Its deployer chooses each word, so it proves nothing.
contract PracticeCoordinator {
    /// @notice May answer.
    address public immutable oracle = msg.sender;
    /// @notice How many requests there have been.
    uint256 public requestCount;

    mapping(uint256 requestId => VRFConsumerBaseV2Plus) private _consumers;

    /// @notice The caller is not the oracle.
    error OnlyOracle();
    /// @notice The request is unknown, or has been answered.
    error NoSuchRequest();

    /// @notice Takes a request as Chainlink's coordinator does.
    function requestRandomWords(VRFV2PlusClient.RandomWordsRequest calldata) external returns (uint256 requestId) {
        requestId = ++requestCount;
        _consumers[requestId] = VRFConsumerBaseV2Plus(msg.sender);
    }

    /// @notice Answers a request, once.
    function answer(uint256 requestId, uint256[] calldata words) external {
        if (msg.sender != oracle) revert OnlyOracle();
        VRFConsumerBaseV2Plus consumer = _consumers[requestId];
        if (address(consumer) == address(0)) revert NoSuchRequest();
        delete _consumers[requestId];
        consumer.rawFulfillRandomWords(requestId, words);
    }
}
