// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";

/// @title Play money
/// @notice A worthless reserve coin for the practice chain and for testnets. Anyone may have some.
contract PlayCoin is ERC20 {
    /// @notice What one call of the faucet gives.
    uint256 public constant DRIP = 1_000e6;

    constructor() ERC20("Play Dollar", "PLAY") {}

    /// @notice Gives `to` 1,000 play dollars.
    function faucet(address to) external {
        _mint(to, DRIP);
    }

    /// @notice Six, like the dollar coins that it stands in for.
    function decimals() public pure override returns (uint8) {
        return 6;
    }
}
