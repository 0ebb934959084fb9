// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";
import {Collectible} from "./Collectible.sol";
import {FeePayer} from "./FeePayer.sol";
import {IIssuer} from "./IIssuer.sol";

/// @title The broom race's wizards
/// @notice Anyone can mint one for FIF Tokens, which are split like every fee, and sell it for FIF Tokens.
contract Wizards is Collectible, FeePayer {
    using SafeERC20 for IERC20;

    struct Offer {
        uint56 price; // zero while it is not for sale
        uint32 number;
    }

    /// @notice There will never be more.
    uint256 public constant MAX_SUPPLY = 9999;
    uint8 private constant KINDS = 5;

    /// @notice The FIF Token.
    IERC20 public immutable token;
    /// @notice What minting costs.
    uint256 public immutable price;
    /// @notice How many there are. Their ids count from 1.
    uint256 public totalSupply;
    /// @notice Warlock, half-blood, AI, sorcerer or witch, from 0.
    mapping(uint256 id => uint8) public kindOf;
    /// @notice The newest offer of each wizard.
    mapping(uint256 id => Offer) public offers;
    mapping(address minter => uint16) private _minted;

    /// @notice `serial` counts the minter's wizards. Unlike `tokenId`, it outlasts a reorganisation.
    event WizardMinted(address indexed minter, uint256 indexed tokenId, uint8 kind, uint16 serial);
    /// @notice The wizard is for sale or, at a price of zero, no longer.
    event Offered(address indexed seller, uint256 indexed tokenId, uint56 price, uint32 number);

    /// @notice All 9,999 are minted.
    error SoldOut();
    /// @notice There are five kinds.
    error NoSuchKind();
    /// @notice The guardian has paused minting, or the Game is wound down.
    error MintingStopped();
    /// @notice The wizard is no longer for sale under that offer.
    error OfferChanged();
    /// @notice The caller is not the Game's operator.
    error OnlyOperator();

    constructor(
        IIssuer issuer_,
        FeePayer token_,
        uint256 price_
    )
        ERC721("Find it First Wizards", "FIFWIZ")
        Collectible(issuer_, token_.author())
        FeePayer(token_.author(), token_.treasury(), token_.fund())
    {
        if (price_ == 0) revert ZeroAmount();
        token = IERC20(address(token_));
        price = price_;
    }

    /// @notice Mints the caller a wizard, for `price`, which they have approved.
    function mint(uint8 kind) external {
        if (totalSupply == MAX_SUPPLY) revert SoldOut();
        if (kind >= KINDS) revert NoSuchKind();
        if (issuer.isStopped() || _isWoundDown()) revert MintingStopped();
        uint256 id = ++totalSupply;
        kindOf[id] = kind;
        ++logCount;
        emit WizardMinted(msg.sender, id, kind, ++_minted[msg.sender]);
        _mint(msg.sender, id);
        token.safeTransferFrom(msg.sender, address(this), price);
        _payAsFee(price);
    }

    /// @notice Offers the caller's wizard to anyone at this price. Zero takes the offer back, as any transfer does.
    function offer(uint256 id, uint56 price_) external onlyHolder(id) {
        Offer memory made = offers[id] = Offer(price_, offers[id].number + 1);
        ++logCount;
        emit Offered(msg.sender, id, price_, made.number);
    }

    /// @notice Buys a wizard that is on offer. The royalty comes out of the price, which the caller has approved.
    /// @dev It names the offer, since between two at one price the seller may have taken the wizard's broom off.
    function buy(uint256 id, uint32 number, uint56 price_) external {
        if (price_ == 0 || offers[id].price != price_ || offers[id].number != number) revert OfferChanged();
        address seller = _ownerOf(id);
        _transfer(seller, msg.sender, id);
        (address receiver, uint256 royalty) = royaltyInfo(id, price_);
        token.safeTransferFrom(msg.sender, address(this), price_);
        token.safeTransfer(receiver, royalty);
        token.safeTransfer(seller, price_ - royalty);
    }

    /// @notice Tells marketplaces to read these wizards again, since their levels have changed.
    function refresh(uint256[] calldata ids) external {
        if (msg.sender != issuer.game().operator()) revert OnlyOperator();
        logCount += ids.length;
        for (uint256 i = 0; i < ids.length; ++i) {
            _requireOwned(ids[i]);
            emit MetadataUpdate(ids[i]);
        }
    }

    function _update(address to, uint256 id, address auth) internal override returns (address) {
        offers[id].price = 0;
        return super._update(to, id, auth);
    }

    function _sendFee(address to, uint256 amount) internal override {
        token.safeTransfer(to, amount);
    }

    function _baseURI() internal view override returns (string memory) {
        return string.concat(issuer.site(), "/race/tokens/wizards/");
    }

    /// @dev A Game of version 1 has no wind-down.
    function _isWoundDown() private view returns (bool) {
        try issuer.game().isWoundDown() returns (bool hasEnded) {
            return hasEnded;
        } catch {
            return false;
        }
    }
}
