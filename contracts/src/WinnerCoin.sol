// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {ERC20Votes} from "@openzeppelin/contracts/token/ERC20/extensions/ERC20Votes.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {Time} from "@openzeppelin/contracts/utils/types/Time.sol";
import {GameIssued} from "./GameIssued.sol";

/// @title Winner's ShareCoin
/// @notice The votes in the Fund: one for each token that a winner has received. They cannot be sent or lent.
contract WinnerCoin is ERC20Votes, GameIssued {
    constructor(
        address game_
    ) ERC20("Winner's ShareCoin", "FIFW") EIP712("Winner's ShareCoin", "1") GameIssued(game_) {}

    /// @notice For a claim.
    function mint(address to, uint256 amount) external onlyGame {
        _mint(to, amount);
    }

    /// @notice Everyone votes for themselves, so a new winner needs no step of delegation.
    function delegates(address account) public pure override returns (address) {
        return account;
    }

    /// @notice Always refused.
    function approve(address, uint256) public pure override returns (bool) {
        revert Untransferable();
    }

    /// @notice Always refused.
    function transfer(address, uint256) public pure override returns (bool) {
        revert Untransferable();
    }

    /// @notice Always refused.
    function transferFrom(address, address, uint256) public pure override returns (bool) {
        revert Untransferable();
    }

    /// @notice Six, like the token.
    function decimals() public pure override returns (uint8) {
        return 6;
    }

    /// @notice History is kept by time, which means the same on every chain.
    function clock() public view override returns (uint48) {
        return Time.timestamp();
    }

    /// @notice Describes `clock`, as ERC-6372 asks.
    function CLOCK_MODE() public pure override returns (string memory) { // solhint-disable-line func-name-mixedcase
        return "mode=timestamp";
    }

    function _delegate(address, address) internal pure override {
        revert Untransferable();
    }
}
