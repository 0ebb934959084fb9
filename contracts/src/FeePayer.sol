// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {Treasury} from "./Treasury.sol";

/// @title The one fee, and who gets it
/// @notice 2% for the author, 4.2% for the Treasury and 2% for the Fund, paid in FIF Tokens.
abstract contract FeePayer {
    uint256 private constant AUTHOR_PARTS = 20;
    uint256 private constant TREASURY_PARTS = 42;
    uint256 private constant FUND_PARTS = 20;
    uint256 private constant FEE_PARTS = AUTHOR_PARTS + TREASURY_PARTS + FUND_PARTS;
    uint256 private constant ALL_PARTS = 1000;

    /// @notice Receives the author's part of every fee.
    address public immutable author;
    /// @notice Receives the shareholders' part.
    Treasury public immutable treasury;
    /// @notice Receives the winners' part.
    address public immutable fund;

    /// @notice A fee was split and paid.
    event FeePaid(uint256 toAuthor, uint256 toTreasury, uint256 toFund);

    /// @notice An address that must be someone's is zero.
    error ZeroAddress();
    /// @notice There is nothing to do with an amount of zero.
    error ZeroAmount();

    constructor(address author_, Treasury treasury_, address fund_) {
        if (author_ == address(0) || address(treasury_) == address(0) || fund_ == address(0)) revert ZeroAddress();
        author = author_;
        treasury = treasury_;
        fund = fund_;
    }

    /// @notice What is left of `amount` after the fee, whose three parts are each rounded down.
    function afterFee(uint256 amount) public pure returns (uint256) {
        (uint256 toAuthor, uint256 toTreasury, uint256 toFund) = _parts(amount, ALL_PARTS);
        return amount - toAuthor - toTreasury - toFund;
    }

    /// @dev Pays the fee on `amount`, which is `amount - afterFee(amount)`.
    function _payFeeOn(uint256 amount) internal {
        (uint256 toAuthor, uint256 toTreasury, uint256 toFund) = _parts(amount, ALL_PARTS);
        _payParts(toAuthor, toTreasury, toFund);
    }

    /// @dev Pays out all of `takings` as 2 : 4.2 : 2. The Fund gets what rounding leaves.
    function _payAsFee(uint256 takings) internal {
        (uint256 toAuthor, uint256 toTreasury, ) = _parts(takings, FEE_PARTS);
        _payParts(toAuthor, toTreasury, takings - toAuthor - toTreasury);
    }

    /// @dev Moves FIF Tokens from whoever pays the fee.
    function _sendFee(address to, uint256 amount) internal virtual;

    function _payParts(uint256 toAuthor, uint256 toTreasury, uint256 toFund) private {
        emit FeePaid(toAuthor, toTreasury, toFund);
        _sendFee(author, toAuthor);
        _sendFee(address(treasury), toTreasury);
        _sendFee(fund, toFund);
        treasury.collect();
    }

    function _parts(uint256 amount, uint256 outOf) private pure returns (uint256, uint256, uint256) {
        return ((amount * AUTHOR_PARTS) / outOf, (amount * TREASURY_PARTS) / outOf, (amount * FUND_PARTS) / outOf);
    }
}
