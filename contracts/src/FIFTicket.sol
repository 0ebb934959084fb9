// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {GameIssued} from "./GameIssued.sol";

/// @title FIF Ticket
/// @notice What games are played for. A holder cannot move one, so the site may stake it without waiting for a block.
contract FIFTicket is ERC20, GameIssued {
    /// @notice The only holder that may send tickets on.
    address public immutable fund;

    constructor(address game_, address fund_) ERC20("FIF Ticket", "FIFT") GameIssued(game_) {
        fund = fund_;
    }

    /// @notice For a purchase, or to undo a struck batch.
    function mint(address to, uint256 amount) external onlyGame {
        _mint(to, amount);
    }

    /// @notice For a settlement.
    function burn(address from, uint256 amount) external onlyGame {
        _burn(from, amount);
    }

    /// @notice Refused for everyone but the Fund.
    function transfer(address to, uint256 amount) public override returns (bool) {
        if (msg.sender != fund) revert Untransferable();
        return super.transfer(to, amount);
    }

    /// @notice Always refused.
    function transferFrom(address, address, uint256) public pure override returns (bool) {
        revert Untransferable();
    }

    /// @notice Always refused.
    function approve(address, uint256) public pure override returns (bool) {
        revert Untransferable();
    }

    /// @notice Six, like the token.
    function decimals() public pure override returns (uint8) {
        return 6;
    }
}
