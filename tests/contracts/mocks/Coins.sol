// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

/// @dev The least that a reserve coin has, with the play coin's faucet.
abstract contract Coin {
    mapping(address holder => uint256) public balanceOf;
    mapping(address holder => mapping(address spender => uint256)) public allowance;

    function faucet(address to) external {
        balanceOf[to] += 1000 * 10 ** decimals();
    }

    function symbol() external pure returns (string memory) {
        return "USD";
    }

    function decimals() public view virtual returns (uint8) {
        return 6;
    }

    function _move(address from, address to, uint256 amount) internal virtual {
        if (from != msg.sender) allowance[from][msg.sender] -= amount;
        balanceOf[from] -= amount;
        balanceOf[to] += amount;
    }
}

abstract contract BooleanCoin is Coin {
    function approve(address spender, uint256 amount) external returns (bool) {
        allowance[msg.sender][spender] = amount;
        return true;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        _move(msg.sender, to, amount);
        return true;
    }

    function transferFrom(address from, address to, uint256 amount) external returns (bool) {
        _move(from, to, amount);
        return true;
    }
}

contract EighteenDecimals is BooleanCoin {
    function decimals() public pure override returns (uint8) {
        return 18;
    }
}

contract WithDecimals is BooleanCoin {
    uint8 private immutable _decimals;

    constructor(uint8 decimals_) {
        _decimals = decimals_;
    }

    function decimals() public view override returns (uint8) {
        return _decimals;
    }
}

/// @dev Its issuer can stop transfers. Each coin words that in its own way, and some not at all.
contract Stoppable is BooleanCoin {
    bool private _isStopped;
    bytes private _error;

    function stop(bool isStopped, bytes calldata refusal) external {
        (_isStopped, _error) = (isStopped, refusal);
    }

    function _move(address from, address to, uint256 amount) internal override {
        bytes memory refusal = _error;
        if (_isStopped) {
            assembly ("memory-safe") {
                revert(add(refusal, 32), mload(refusal))
            }
        }
        super._move(from, to, amount);
    }
}

/// @dev Loses 1% of every transfer.
contract Taxed is BooleanCoin {
    function _move(address from, address to, uint256 amount) internal override {
        super._move(from, to, amount);
        balanceOf[to] -= amount / 100;
    }
}

/// @dev Returns nothing, like USDT.
contract NoBoolean is Coin {
    function approve(address spender, uint256 amount) external {
        allowance[msg.sender][spender] = amount;
    }

    function transfer(address to, uint256 amount) external {
        _move(msg.sender, to, amount);
    }

    function transferFrom(address from, address to, uint256 amount) external {
        _move(from, to, amount);
    }
}
