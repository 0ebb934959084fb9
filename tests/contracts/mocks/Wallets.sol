// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {Address} from "@openzeppelin/contracts/utils/Address.sol";
import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";

/// @dev Makes any call for anyone, and has no receiver hook.
contract BareWallet {
    function execute(address target, bytes calldata data) external {
        Address.functionCall(target, data);
    }
}

/// @dev Takes its owner's signatures as its own (ERC-1271).
contract SigningWallet is BareWallet {
    address public immutable owner;

    constructor(address owner_) {
        owner = owner_;
    }

    function isValidSignature(bytes32 digest, bytes calldata signature) external view returns (bytes4) {
        (address signer, , ) = ECDSA.tryRecoverCalldata(digest, signature);
        return signer == owner ? this.isValidSignature.selector : bytes4(0xffffffff);
    }
}

/// @notice Like a Safe or an ERC-4337 account, its transaction succeeds even if the call inside it fails.
contract ForgivingWallet {
    event Attempted(bool succeeded);

    function attempt(address to, bytes calldata data, uint256 gas) external {
        require(gasleft() > gas + 50_000);
        (bool succeeded, ) = to.call{gas: gas}(data);
        emit Attempted(succeeded);
    }
}

contract ArbSys {
    function arbBlockNumber() external pure returns (uint256) {
        return 300_000_000;
    }
}
