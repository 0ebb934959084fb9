// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";
import {Collectible} from "./Collectible.sol";
import {IIssuer} from "./IIssuer.sol";

/// @title The broom race's minted brooms and spells
/// @notice A token's traits never change, and its id is never used again, so a buyer gets what it says.
contract Items is Collectible {
    struct Traits {
        bool isSpell;
        uint8 kind;
        uint8 affinity;
        uint8 strength;
        uint8 level;
        uint32 look;
    }

    /// @notice How many are minted and not handed back.
    uint256 public totalSupply;
    /// @notice What each token stands for.
    mapping(uint256 id => Traits) public traitsOf;

    /// @notice The game has no such item.
    error NoSuchItem();

    constructor(IIssuer issuer_, address author_) ERC721("Find it First Items", "FIFITEM") Collectible(issuer_, author_) {}

    /// @notice For a voucher, whose id the token takes.
    function issue(address to, uint256 id, Traits calldata traits) external onlyIssuer {
        if (traits.kind > 4 || traits.affinity > 4 || traits.strength > 100) revert NoSuchItem();
        if (traits.level == 0 || traits.level > 10) revert NoSuchItem();
        ++totalSupply;
        traitsOf[id] = traits;
        _mint(to, id);
    }

    /// @notice Burns the caller's token. The item is then theirs on the site, to upgrade, burn or sell.
    function handBack(uint256 id) external onlyHolder(id) {
        --totalSupply;
        delete traitsOf[id];
        _burn(id);
    }

    function _baseURI() internal view override returns (string memory) {
        return string.concat(issuer.site(), "/race/tokens/items/");
    }
}
