// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {ERC1155} from "@openzeppelin/contracts/token/ERC1155/ERC1155.sol";
import {BadgeArt} from "./BadgeArt.sol";
import {GameIssued} from "./GameIssued.sol";

/// @title Winner's badge
/// @notice One for each address that has claimed a win. Its id is that address, and its picture follows their record.
contract WinnerBadge is ERC1155, GameIssued {
    struct Record {
        uint32 wins;
        uint64 bestScore;
    }

    /// @notice Each holder's wins, and best score in hundredths of a point, as of their last claim.
    mapping(address holder => Record) public records;

    /// @notice Tells wallets to read `uri` again (ERC-4906). Marketplaces listen to ERC-1155's `URI`.
    event MetadataUpdate(uint256 id);

    /// @notice Nobody holds this badge.
    error NoSuchBadge(uint256 id);

    constructor(address game_) ERC1155("") GameIssued(game_) {}

    /// @notice Gives `winner` their badge if they have none, and brings it up to date.
    function award(address winner, uint32 wins, uint64 bestScore) external onlyGame {
        uint256 id = idOf(winner);
        Record memory before = records[winner];
        records[winner] = Record(wins, bestScore);
        if (balanceOf(winner, id) == 0) {
            uint256[] memory ids = new uint256[](1);
            uint256[] memory amounts = new uint256[](1);
            (ids[0], amounts[0]) = (id, 1);
            // Not _mint: its receiver check would let a contract wallet's silence block the claim.
            _update(address(0), winner, ids, amounts);
        } else if (wins != before.wins || bestScore / 100 != before.bestScore / 100) {
            emit URI(BadgeArt.metadata(wins, bestScore), id);
        }
        emit MetadataUpdate(id);
    }

    /// @notice The collection's name, which wallets look for.
    function name() external pure returns (string memory) {
        return "Find it First Winner";
    }

    /// @notice The id of the badge that `holder` has or would get.
    function idOf(address holder) public pure returns (uint256) {
        return uint160(holder);
    }

    /// @notice The metadata and its SVG, as a data address.
    function uri(uint256 id) public view override returns (string memory) {
        address holder = address(uint160(id));
        if (balanceOf(holder, id) == 0) revert NoSuchBadge(id);
        return BadgeArt.metadata(records[holder].wins, records[holder].bestScore);
    }

    /// @notice Always refused.
    function setApprovalForAll(address, bool) public pure override {
        revert Untransferable();
    }

    /// @notice Always refused.
    function safeTransferFrom(address, address, uint256, uint256, bytes memory) public pure override {
        revert Untransferable();
    }

    /// @notice Always refused.
    function safeBatchTransferFrom(address, address, uint256[] memory, uint256[] memory, bytes memory)
        public
        pure
        override
    {
        revert Untransferable();
    }
}
