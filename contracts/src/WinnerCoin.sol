// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {ERC20Votes} from "@openzeppelin/contracts/token/ERC20/extensions/ERC20Votes.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {Time} from "@openzeppelin/contracts/utils/types/Time.sol";
import {GameIssued} from "./GameIssued.sol";

/// @title Winner's ShareCoin
/// @notice The votes in the Fund: one for each token that a winner has received. They can be delegated, but not sent.
contract WinnerCoin is ERC20Votes, GameIssued {
    constructor(
        address game_
    ) ERC20("Winner's ShareCoin", "FIFW") EIP712("Winner's ShareCoin", "1") GameIssued(game_) {}

    /// @notice For a claim.
    function mint(address to, uint256 amount) external onlyGame {
        _mint(to, amount);
    }

    /// @notice Who votes with this account's coins: itself, until it names another.
    function delegates(address account) public view override returns (address) {
        address named = super.delegates(account);
        return named == address(0) ? account : named;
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

    /// @dev Zero takes the votes back.
    function _delegate(address account, address delegatee) internal override {
        super._delegate(account, delegatee == address(0) ? account : delegatee);
    }
}
