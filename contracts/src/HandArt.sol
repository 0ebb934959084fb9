// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {Base64} from "@openzeppelin/contracts/utils/Base64.sol";
import {Strings} from "@openzeppelin/contracts/utils/Strings.sol";

// JSON and SVG are full of double quotes.
// solhint-disable quotes

/// @title A hand's picture
/// @notice The site shows copies, from game/potato/static/potato/hands/.
library HandArt {
    using Strings for uint256;

    enum Fate { InPlay, Exploded, Won, Void }

    function metadata(uint256 tokenId, Fate fate, uint256 table, uint256 players)
        internal
        pure
        returns (string memory)
    {
        string memory label = ["In play", "Exploded", "Won", "Void"][uint256(fate)];
        string memory json = string.concat(
            '{"name":"Hand #', tokenId.toString(),
            '","description":"A hand at a Hot Potato table of Find it First. A keepsake, with no claim to the pot.",',
            '"attributes":[{"trait_type":"Fate","value":"', label,
            '"},{"trait_type":"Table","value":', table.toString(),
            '},{"trait_type":"Players","value":', players.toString(),
            '}],"image":"data:image/svg+xml;base64,', Base64.encode(bytes(_svg(tokenId, fate, label))), '"}'
        );
        return string.concat("data:application/json;base64,", Base64.encode(bytes(json)));
    }

    function _svg(uint256 tokenId, Fate fate, string memory label) private pure returns (string memory) {
        (string memory behind, string memory skin, string memory before) = _layers(fate);
        return string.concat(
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 320 320" font-family="sans-serif" font-weight="700" ',
            'stroke-linecap="round" stroke-linejoin="round"><rect width="320" height="320" rx="40" fill="#1a1140"/>',
            behind,
            '<g stroke="#1a1140" stroke-width="5" fill="none"><path fill="', skin,
            '" d="M120 162V102a12 12 0 0 1 24 0v40-52a12 12 0 0 1 24 0v52-40a12 12 0 0 1 24 0v46-22a12 12 0 0 1 24 0',
            'v52a52 52 0 0 1-52 52c-24 0-36-8-48-28l-28-44c-8-14 10-24 19-12z"/>',
            before,
            '</g><text x="160" y="296" font-size="28" text-anchor="middle" fill="#fff">', label,
            '</text><text x="22" y="36" font-size="15" fill="#c3b9ee">#', tokenId.toString(), "</text></svg>"
        );
    }

    function _layers(Fate fate) private pure returns (string memory behind, string memory skin, string memory before) {
        if (fate == Fate.InPlay) {
            return (
                '<circle cx="160" cy="146" r="108" fill="#5b2fc9"/>',
                "#3ee0d0",
                '<path d="M150 176v6m32-6v6" stroke-width="9"/><circle cx="166" cy="203" r="7" fill="#1a1140"/>'
                '<path d="M196 44q8-14 24-10" stroke="#fff1c9"/>'
                '<ellipse cx="172" cy="60" rx="36" ry="24" fill="#e3a455" transform="rotate(-18 172 60)"/>'
                '<path d="M156 62h0m20 8h0m6-18h0" stroke="#9a5a24"/>'
                '<path d="m228 17 4 11 12 2-9 8 2 12-10-6-11 5 3-12-8-9 12-1z" fill="#ffe45c" stroke="#ff6b2c"/>'
            );
        }
        if (fate == Fate.Exploded) {
            return (
                '<path fill="#ffd23f" stroke="#ff5a1f" stroke-width="14" d="m162 26 24 46 50-26-6 52 56 8-42 40 38 40-54'
                ' 8 4 50-46-24-26 38-24-40-50 24 8-50-56-10 40-38-40-40 54-6-6-50 50 24z"/>',
                "#8d84a8",
                '<path d="m143 172 14 14m0-14-14 14m32-14 14 14m0-14-14 14m-27 22 9-6 9 6 9-6 9 6"/>'
                '<path d="m196 148 16 8" stroke="#ffdca3" stroke-width="12"/>'
            );
        }
        if (fate == Fate.Won) {
            return (
                '<circle cx="160" cy="146" r="102" fill="#12a08f" stroke="#ffd23f" stroke-width="16" '
                'stroke-dasharray="0 26.704"/>',
                "#fff1c9",
                '<path d="M142 181q8-12 16 0m16 0q8-12 16 0"/><path d="M150 195h32a16 16 0 0 1-32 0z" fill="#ff7aae"/>'
                '<path d="m124 84-10-46 24 18 18-30 18 30 24-18-10 46z" fill="#ffd23f"/>'
                '<path d="M156 68h0" stroke="#ff4d8d" stroke-width="13"/>'
            );
        }
        return (
            '<circle cx="160" cy="146" r="108" fill="#3a3170"/>',
            "#c3b9ee",
            '<path d="M142 178q8 9 16 0m16 0q8 9 16 0m-30 26h12"/>'
            '<path d="M214 82h14l-14 16h14m10-48h20l-20 22h20" stroke="#fff"/>'
        );
    }
}
