// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {IERC4906} from "@openzeppelin/contracts/interfaces/IERC4906.sol";
import {ERC2981} from "@openzeppelin/contracts/token/common/ERC2981.sol";
import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";
import {IERC165} from "@openzeppelin/contracts/utils/introspection/IERC165.sol";
import {Counted} from "./Counted.sol";
import {IIssuer} from "./IIssuer.sol";

/// @title What wizards and items share
/// @notice Their metadata is on the site, and the author's royalty is 2%.
abstract contract Collectible is ERC721, ERC2981, IERC4906, Counted {
    uint96 private constant ROYALTY = 200;
    bytes4 private constant ERC4906_ID = 0x49064906;

    /// @notice Knows the site's address.
    IIssuer public immutable issuer;

    /// @notice The caller is not the issuer.
    error OnlyIssuer();
    /// @notice The caller does not hold the token.
    error OnlyHolder();

    modifier onlyIssuer() {
        if (msg.sender != address(issuer)) revert OnlyIssuer();
        _;
    }

    modifier onlyHolder(uint256 id) {
        if (_ownerOf(id) != msg.sender) revert OnlyHolder();
        _;
    }

    constructor(IIssuer issuer_, address author_) {
        issuer = issuer_;
        _setDefaultRoyalty(author_, ROYALTY);
    }

    /// @notice Tells marketplaces that every token's metadata has moved.
    function refreshAll() external onlyIssuer {
        emit BatchMetadataUpdate(0, type(uint256).max);
    }

    /// @notice ERC-721 with its metadata, ERC-2981 and ERC-4906.
    function supportsInterface(bytes4 id) public view override(ERC721, ERC2981, IERC165) returns (bool) {
        return id == ERC4906_ID || super.supportsInterface(id);
    }

    function _update(address to, uint256 id, address auth) internal virtual override returns (address) {
        if (to == address(this)) revert ERC721InvalidReceiver(to);
        ++logCount;
        return super._update(to, id, auth);
    }
}
