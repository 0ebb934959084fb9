// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

/// @title Issued by the Game
/// @notice Only the Game hands this out, and it stays with its holder.
abstract contract GameIssued {
    /// @notice The only issuer.
    address public immutable game;

    /// @notice The caller is not the Game.
    error OnlyGame();
    /// @notice This can be neither sent nor approved.
    error Untransferable();

    modifier onlyGame() {
        if (msg.sender != game) revert OnlyGame();
        _;
    }

    constructor(address game_) {
        game = game_;
    }
}
