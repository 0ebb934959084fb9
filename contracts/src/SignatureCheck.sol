// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {SignatureChecker} from "@openzeppelin/contracts/utils/cryptography/SignatureChecker.sol";

/// @title Checks the signature of a smart wallet that may not exist yet (ERC-6492)
/// @notice It is never deployed. The site runs its constructor in a call, and reads the answer from the error.
contract SignatureCheck {
    /// @notice Whether the wallet takes the signature as its own.
    error SignatureAnswer(bool isValid);

    constructor(address wallet, bytes32 digest, address factory, bytes memory making, bytes memory signature) {
        bool isValid = _agrees(wallet, digest, signature);
        if (!isValid) {
            // solhint-disable-next-line avoid-low-level-calls
            (bool isMade, ) = factory.call(making);
            isValid = isMade && _agrees(wallet, digest, signature);
        }
        revert SignatureAnswer(isValid);
    }

    /// @dev A precompile has no code, and one of them answers with the selector that it was sent.
    function _agrees(address wallet, bytes32 digest, bytes memory signature) private view returns (bool) {
        return wallet.code.length > 0 && SignatureChecker.isValidERC1271SignatureNow(wallet, digest, signature);
    }
}
