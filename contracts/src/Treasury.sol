// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";

/// @title ShareCoin and its Treasury
/// @notice Whole, transferable shares. Every FIF Token that arrives here belongs to those who hold shares at that moment.
contract Treasury is ERC20 {
    using SafeERC20 for IERC20;

    // Income per share is rounded up at this scale, so a dividend that divides evenly comes out exact.
    // Holders are paid whole units, and the excess would need 10^36 / cap incomes to add up to one.
    uint256 private constant SCALE = 1e36;

    /// @notice What shares are bought with, and dividends paid in.
    IERC20 public immutable token;
    /// @notice The deployment's author, who gets nothing from this contract.
    address public immutable author;
    /// @notice Receives the price of new shares, and the income while no share exists.
    address public immutable fund;
    /// @notice The most shares that there can be.
    uint256 public immutable cap;
    /// @notice The price of the first share.
    uint256 public immutable base;
    /// @notice How much dearer each share is than the one before.
    uint256 public immutable step;

    /// @notice All that has been shared among holders.
    uint256 public totalIncome;
    /// @notice All that holders have withdrawn.
    uint256 public totalWithdrawn;

    uint256 private _perShare;
    mapping(address holder => uint256) private _perShareSeen;
    mapping(address holder => uint256) private _earned;

    /// @notice `buyer` paid the Fund `cost` for `shares` new shares.
    event SharesBought(address indexed buyer, uint256 shares, uint256 cost);
    /// @notice `amount` was shared among `shares` shares. If there were none, it went to the Fund.
    event Income(uint256 amount, uint256 shares);
    /// @notice `holder` took their dividends.
    event Withdrawn(address indexed holder, uint256 amount);

    /// @notice A purchase is of at least one share.
    error NoShares();
    /// @notice Only `left` shares are still for sale.
    error OverShareCap(uint256 left);
    /// @notice Someone bought first, and these shares now come to `cost`.
    error PriceMoved(uint256 cost);
    /// @notice The caller has no dividends.
    error NothingToWithdraw();

    constructor(
        IERC20 token_,
        address author_,
        address fund_,
        uint64 cap_,
        uint64 base_,
        uint64 step_
    ) ERC20("FIF ShareCoin", "FIFS") {
        token = token_;
        author = author_;
        fund = fund_;
        cap = cap_;
        base = base_;
        step = step_;
    }

    /// @notice Buys the next `shares` shares, for at most `maxCost` of the caller's approved tokens.
    function buy(uint256 shares, uint256 maxCost) external {
        if (shares == 0) revert NoShares();
        uint256 cost = costOf(shares);
        if (cost > maxCost) revert PriceMoved(cost);
        _mint(msg.sender, shares);
        emit SharesBought(msg.sender, shares, cost);
        token.safeTransferFrom(msg.sender, fund, cost);
    }

    /// @notice Pays the caller their dividends.
    function withdraw() external {
        collect();
        _credit(msg.sender);
        uint256 amount = _earned[msg.sender] / SCALE;
        if (amount == 0) revert NothingToWithdraw();
        _earned[msg.sender] %= SCALE;
        totalWithdrawn += amount;
        emit Withdrawn(msg.sender, amount);
        token.safeTransfer(msg.sender, amount);
    }

    /// @notice What `holder` can withdraw now.
    function dividendsOf(address holder) external view returns (uint256) {
        uint256 perShare = _perShare + _eachShareOf(_uncollected());
        return (_earned[holder] + balanceOf(holder) * (perShare - _perShareSeen[holder])) / SCALE;
    }

    /// @notice Books the tokens that have arrived since the last call. Every fee and every move of shares calls it.
    function collect() public {
        uint256 amount = _uncollected();
        // slither-disable-next-line incorrect-equality
        if (amount == 0) return;
        emit Income(amount, totalSupply());
        if (totalSupply() == 0) return token.safeTransfer(fund, amount);
        totalIncome += amount;
        _perShare += _eachShareOf(amount);
    }

    /// @notice The price of the next `shares` shares. Share `k`, counted from 0, costs `base + k × step`.
    function costOf(uint256 shares) public view returns (uint256) {
        uint256 sold = totalSupply();
        if (shares > cap - sold) revert OverShareCap(cap - sold);
        return shares * (base + sold * step) + (step * (shares * shares - shares)) / 2;
    }

    /// @notice Shares are whole.
    function decimals() public pure override returns (uint8) {
        return 0;
    }

    function _update(address from, address to, uint256 shares) internal override {
        // Neither could ever withdraw a dividend or send the share on.
        if (to == address(this) || to == fund) revert ERC20InvalidReceiver(to);
        collect();
        if (from != address(0)) _credit(from);
        _credit(to);
        super._update(from, to, shares);
    }

    function _credit(address holder) private {
        _earned[holder] += balanceOf(holder) * (_perShare - _perShareSeen[holder]);
        _perShareSeen[holder] = _perShare;
    }

    function _uncollected() private view returns (uint256) {
        return token.balanceOf(address(this)) - (totalIncome - totalWithdrawn);
    }

    function _eachShareOf(uint256 amount) private view returns (uint256) {
        return totalSupply() == 0 ? 0 : Math.mulDiv(amount, SCALE, totalSupply(), Math.Rounding.Ceil);
    }
}
