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
    /// @notice What its holder sells it for, or zero.
    mapping(uint256 id => uint56) public askingPrice;
    mapping(address minter => uint16) private _minted;

    /// @notice `serial` counts the minter's wizards. Unlike `tokenId`, it outlasts a reorganisation.
    event WizardMinted(address indexed minter, uint256 indexed tokenId, uint8 kind, uint16 serial);
    /// @notice The wizard is for sale or, at a price of zero, no longer.
    event Offered(address indexed seller, uint256 indexed tokenId, uint56 price);

    /// @notice All 9,999 are minted.
    error SoldOut();
    /// @notice There are five kinds.
    error NoSuchKind();
    /// @notice The guardian has paused minting, or the Game is wound down.
    error MintingStopped();
    /// @notice The wizard is not for sale by that seller at that price.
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
        askingPrice[id] = price_;
        ++logCount;
        emit Offered(msg.sender, id, price_);
    }

    /// @notice Buys a wizard that is on offer. The royalty comes out of the price, which the caller has approved.
    function buy(uint256 id, address seller, uint56 price_) external {
        if (price_ == 0 || askingPrice[id] != price_ || _ownerOf(id) != seller) revert OfferChanged();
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
        delete askingPrice[id];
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
