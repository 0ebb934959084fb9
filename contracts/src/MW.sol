// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {Counted} from "./Counted.sol";

/// @title MW, the broom race's coin
/// @notice Nothing backs it. It is minted when it is withdrawn from the site, and burnt when it is deposited.
contract MW is ERC20, Counted {
    /// @notice May mint.
    address public immutable issuer;

    /// @notice `holder` has `amount` more on the site.
    event Deposited(address indexed holder, uint256 amount);

    /// @notice The caller is not the issuer.
    error OnlyIssuer();
    /// @notice There is nothing to do with an amount of zero.
    error ZeroAmount();

    constructor(address issuer_) ERC20("Find it First MW", "MW") {
        issuer = issuer_;
    }

    /// @notice For a voucher.
    function issue(address to, uint256 amount) external {
        if (msg.sender != issuer) revert OnlyIssuer();
        _mint(to, amount);
    }

    /// @notice Moves the caller's MW to their balance on the site.
    function deposit(uint256 amount) external {
        if (amount == 0) revert ZeroAmount();
        _burn(msg.sender, amount);
        ++logCount;
        emit Deposited(msg.sender, amount);
    }

    /// @notice Six, like the FIF Token.
    function decimals() public pure override returns (uint8) {
        return 6;
    }

    /// @dev A transfer to this contract would be lost, since it is no deposit.
    function _update(address from, address to, uint256 amount) internal override {
        if (to == address(this)) revert ERC20InvalidReceiver(to);
        super._update(from, to, amount);
    }
}
