// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

/// @title The maker of one deployment, and its address book
/// @notice Creates the contracts in a fixed order, and has no power over them.
/// @dev Their addresses follow from this one's, so each can be given the others' before they exist and keep them
/// immutable. Nothing has to be wired up afterwards, and so nobody needs the right to do it.
contract Launcher {
    /// @notice Of the contracts. The launchers of version 1 lack this.
    uint256 public constant VERSION = 2;
    address private constant ARB_SYS = address(100);

    /// @notice The block from which the deployment's logs begin.
    uint256 public immutable firstBlock;
    /// @notice How many contracts a whole deployment has.
    uint256 public immutable size;
    /// @notice May create the next contract. Zero once the deployment is whole.
    address public deployer;

    address[] private _created;

    /// @notice Contract number `index` now exists.
    event Created(uint256 indexed index, address created);

    /// @notice The caller is not the deployer, or the deployment is whole.
    error OnlyDeployer();
    /// @notice The next contract is number `expected`.
    error WrongStep(uint256 expected);

    constructor(uint256 size_) {
        // On Arbitrum's chains `block.number` is the parent chain's, and a precompile has their own.
        // solhint-disable-next-line avoid-low-level-calls
        (bool hasAnswered, bytes memory answer) = ARB_SYS.staticcall(abi.encodeWithSignature("arbBlockNumber()"));
        firstBlock = hasAnswered && answer.length == 32 ? abi.decode(answer, (uint256)) : block.number;
        size = size_;
        deployer = msg.sender;
    }

    /// @notice Creates contract number `index` from `code`. Sending a step twice does no harm.
    function create(uint256 index, bytes memory code) external {
        if (msg.sender != deployer) revert OnlyDeployer();
        if (index != _created.length) revert WrongStep(_created.length);
        address made;
        // A constructor's own error is passed on, which a library's would hide.
        // solhint-disable-next-line no-inline-assembly
        assembly ("memory-safe") {
            made := create(0, add(code, 32), mload(code))
            if iszero(made) {
                let reason := mload(64)
                returndatacopy(reason, 0, returndatasize())
                revert(reason, returndatasize())
            }
        }
        _created.push(made);
        if (_created.length == size) delete deployer;
        emit Created(index, made);
    }

    /// @notice The contracts so far, in the order of their creation.
    function created() external view returns (address[] memory) {
        return _created;
    }
}
