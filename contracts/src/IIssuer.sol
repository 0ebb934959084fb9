// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {Guarded} from "./Guarded.sol";

/// @title What the collection's tokens ask of their issuer
/// @notice See `Issuer`.
interface IIssuer {
    /// @notice The Game, whose guardian and operator are also the collection's.
    function game() external view returns (Guarded);

    /// @notice The site's address, without a last slash.
    function site() external view returns (string memory);

    /// @notice True while the issuer or the Game is paused.
    function isStopped() external view returns (bool);
}
