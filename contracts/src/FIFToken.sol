// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {ERC20Permit} from "@openzeppelin/contracts/token/ERC20/extensions/ERC20Permit.sol";
import {IERC20Metadata} from "@openzeppelin/contracts/token/ERC20/extensions/IERC20Metadata.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {ReentrancyGuardTransient} from "@openzeppelin/contracts/utils/ReentrancyGuardTransient.sol";
import {FeePayer} from "./FeePayer.sol";
import {Treasury} from "./Treasury.sol";

/// @title FIF Token
/// @notice A stable coin, backed one to one by a reserve coin. Nobody can pause it or mint it unbacked.
contract FIFToken is ERC20Permit, FeePayer, ReentrancyGuardTransient {
    using SafeERC20 for IERC20Metadata;

    /// @notice The coin that backs every token.
    IERC20Metadata public immutable reserve;
    /// @notice How many of the reserve coin's smallest units back one of the token's. Every `amount` is in the token's.
    uint256 public immutable reserveScale;

    /// @notice `payer` deposited `amount` of the reserve coin, and `to` got as many tokens.
    event Minted(address indexed payer, address indexed to, uint256 amount);
    /// @notice `holder` gave up `amount` of tokens, and got `paid` of the reserve coin.
    event Redeemed(address indexed holder, uint256 amount, uint256 paid);

    /// @notice The reserve coin must have from 6 to 18 decimals.
    error ReserveDecimals(uint8 found);
    /// @notice Less arrived than was sent, as with a coin that taxes transfers.
    error ReserveShort(uint256 sent, uint256 arrived);

    constructor(
        IERC20Metadata reserve_,
        address author_,
        Treasury treasury_,
        address fund_
    ) ERC20("FIF Token", "FIF") ERC20Permit("FIF Token") FeePayer(author_, treasury_, fund_) {
        uint8 found = reserve_.decimals();
        if (found < decimals() || found > 18) revert ReserveDecimals(found);
        reserve = reserve_;
        reserveScale = 10 ** (found - decimals());
    }

    /// @notice Gives `to` `amount` of tokens, for as much of the reserve coin, which the caller has approved.
    function mint(address to, uint256 amount) external nonReentrant {
        if (amount == 0) revert ZeroAmount();
        uint256 price = amount * reserveScale;
        uint256 held = reserve.balanceOf(address(this));
        reserve.safeTransferFrom(msg.sender, address(this), price);
        uint256 arrived = reserve.balanceOf(address(this)) - held;
        if (arrived < price) revert ReserveShort(price, arrived);
        _mint(to, amount);
        emit Minted(msg.sender, to, amount);
    }

    /// @notice Turns `amount` of the caller's tokens back into the reserve coin, less the fee.
    /// @dev The fee stays in circulation as tokens, and its backing stays here.
    function redeem(uint256 amount) external nonReentrant {
        if (amount == 0) revert ZeroAmount();
        uint256 paid = afterFee(amount);
        _transfer(msg.sender, address(this), amount);
        _burn(address(this), paid);
        emit Redeemed(msg.sender, amount, paid);
        _payFeeOn(amount);
        reserve.safeTransfer(msg.sender, paid * reserveScale);
    }

    /// @notice Six, so that every amount fits a 64-bit column.
    function decimals() public pure override returns (uint8) {
        return 6;
    }

    function _sendFee(address to, uint256 amount) internal override {
        _transfer(address(this), to, amount);
    }
}
