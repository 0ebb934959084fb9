// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {ECDSA} from "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";
import {Pausable} from "@openzeppelin/contracts/utils/Pausable.sol";
import {Collectible} from "./Collectible.sol";
import {Counted} from "./Counted.sol";
import {Guarded} from "./Guarded.sol";
import {IIssuer} from "./IIssuer.sol";
import {Items} from "./Items.sol";
import {MW} from "./MW.sol";

/// @title Turns the site's vouchers into MW and items
/// @notice A voucher works once, for one address, until its deadline. The Game's guardian can pause and replace its signer.
contract Issuer is IIssuer, EIP712, Pausable, Counted {
    /// @dev For `amount` of MW or, if that is zero, for the site's item number `item`.
    struct Voucher {
        uint56 id;
        uint48 deadline;
        uint56 amount;
        uint56 item;
        Items.Traits traits;
    }

    struct Issued {
        uint128 amount;
        uint128 items;
    }

    // solhint-disable-next-line gas-small-strings
    string private constant TRAITS = "Traits(bool isSpell,uint8 kind,uint8 affinity,uint8 strength,uint8 level,uint32 look)";
    // solhint-disable-next-line gas-small-strings
    string private constant VOUCHER = "Voucher(address holder,uint56 id,uint48 deadline,uint56 amount,uint56 item,Traits traits)";

    /// @notice The Game, whose guardian and operator are also the collection's.
    Guarded public immutable game;
    /// @notice The wizards.
    Collectible public immutable wizards;
    /// @notice The minted brooms and spells.
    Items public immutable items;
    /// @notice The coin.
    MW public immutable mw;
    /// @notice The most MW that is issued in a day, from midnight UTC.
    uint56 public immutable dailyAmount;
    /// @notice The most items that are.
    uint32 public immutable dailyItems;

    /// @notice Signs vouchers, on the site's server.
    address public signer;
    /// @notice The site's address, without a last slash.
    string public site;
    /// @notice Whether a voucher has been used.
    mapping(uint56 id => bool) public isUsed;
    mapping(uint256 day => Issued) private _issued;

    /// @notice `holder` has used a voucher.
    event Redeemed(address indexed holder, Voucher voucher);
    /// @notice There is a new signer. The old one's vouchers no longer work.
    event SignerChanged(address indexed signer);
    /// @notice The tokens' metadata has moved.
    event SiteChanged(string site);

    /// @notice The caller is not the Game's guardian.
    error OnlyGuardian();
    /// @notice The signer must be a key of its own.
    error KeysNotSeparate();
    /// @notice The voucher has been used.
    error VoucherUsed();
    /// @notice The voucher's deadline has passed.
    error VoucherExpired();
    /// @notice The signer has not signed this for the caller, on this chain and for this contract.
    error VoucherInvalid();
    /// @notice Today's cap does not leave enough.
    error DailyCapReached();

    modifier onlyGuardian() {
        if (msg.sender != game.guardian()) revert OnlyGuardian();
        _;
    }

    constructor(
        Guarded game_,
        Collectible wizards_,
        Items items_,
        MW mw_,
        address signer_,
        string memory site_,
        uint56 dailyAmount_,
        uint32 dailyItems_
    ) EIP712("Find it First vouchers", "1") {
        (game, wizards, items, mw) = (game_, wizards_, items_, mw_);
        (site, dailyAmount, dailyItems) = (site_, dailyAmount_, dailyItems_);
        _setSigner(signer_);
    }

    /// @notice Gives the caller what the voucher says.
    function redeem(Voucher calldata voucher, bytes calldata signature) external {
        if (isStopped()) revert EnforcedPause();
        if (isUsed[voucher.id]) revert VoucherUsed();
        if (block.timestamp > voucher.deadline) revert VoucherExpired();
        if (ECDSA.recoverCalldata(_digest(voucher), signature) != signer) revert VoucherInvalid();
        Issued storage today = _issued[block.timestamp / 1 days];
        if (voucher.amount == 0) ++today.items;
        else today.amount += voucher.amount;
        if (today.amount > dailyAmount || today.items > dailyItems) revert DailyCapReached();
        isUsed[voucher.id] = true;
        ++logCount;
        emit Redeemed(msg.sender, voucher);
        if (voucher.amount == 0) items.issue(msg.sender, voucher.id, voucher.traits);
        else mw.issue(msg.sender, voucher.amount);
    }

    /// @notice Stops vouchers and the minting of wizards. Transfers, deposits and handing back go on.
    function pause() external onlyGuardian {
        _pause();
    }

    /// @notice Ends a pause.
    function unpause() external onlyGuardian {
        _unpause();
    }

    /// @notice Replaces the signer.
    function setSigner(address signer_) external onlyGuardian {
        _setSigner(signer_);
    }

    /// @notice For a site that has moved.
    function setSite(string calldata site_) external onlyGuardian {
        site = site_;
        emit SiteChanged(site_);
        wizards.refreshAll();
        items.refreshAll();
    }

    /// @notice What can still be issued today.
    function capLeft() external view returns (uint256 amount, uint256 itemCount) {
        Issued memory today = _issued[block.timestamp / 1 days];
        return (dailyAmount - today.amount, dailyItems - today.items);
    }

    /// @notice True while the issuer or the Game is paused.
    function isStopped() public view returns (bool) {
        return paused() || game.paused();
    }

    function _setSigner(address signer_) private {
        if (signer_ == address(0) || signer_ == game.guardian() || signer_ == game.operator()) revert KeysNotSeparate();
        signer = signer_;
        emit SignerChanged(signer_);
    }

    function _digest(Voucher calldata voucher) private view returns (bytes32) {
        bytes32 traits = keccak256(abi.encode(keccak256(bytes(TRAITS)), voucher.traits));
        bytes32 kind = keccak256(bytes(string.concat(VOUCHER, TRAITS)));
        return
            _hashTypedDataV4(
                keccak256(abi.encode(kind, msg.sender, voucher.id, voucher.deadline, voucher.amount, voucher.item, traits))
            );
    }
}
