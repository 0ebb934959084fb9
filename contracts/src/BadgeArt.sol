// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {Base64} from "@openzeppelin/contracts/utils/Base64.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Strings} from "@openzeppelin/contracts/utils/Strings.sol";

// JSON and SVG are full of double quotes.
// solhint-disable quotes

/// @title The badge's picture
/// @notice Wins choose its metal. The best score earns a star at 10,000 points and at each tenfold, up to five.
library BadgeArt {
    using Strings for uint256;

    uint256 private constant MOST_STARS = 5;

    function metadata(uint256 wins, uint256 bestScore) internal pure returns (string memory) {
        (string memory rank, string memory colour) = _rank(wins);
        uint256 points = bestScore / 100;
        string memory json = string.concat(
            '{"name":"', rank, ' Winner","description":"Won in Find it First. It cannot be sold or given away.",',
            '"attributes":[{"trait_type":"Rank","value":"', rank,
            '"},{"trait_type":"Wins","value":', wins.toString(),
            '},{"trait_type":"Best score","value":', points.toString(),
            '}],"image":"data:image/svg+xml;base64,', Base64.encode(bytes(_svg(rank, colour, wins, points))), '"}'
        );
        return string.concat("data:application/json;base64,", Base64.encode(bytes(json)));
    }

    function _rank(uint256 wins) private pure returns (string memory, string memory) {
        if (wins >= 250) return ("Legend", "#ff7aae");
        if (wins >= 100) return ("Diamond", "#3ee0d0");
        if (wins >= 25) return ("Gold", "#ffd23f");
        if (wins >= 5) return ("Silver", "#d9def0");
        return ("Bronze", "#f0a060");
    }

    function _svg(string memory rank, string memory colour, uint256 wins, uint256 points)
        private
        pure
        returns (string memory)
    {
        return string.concat(
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 320 320" text-anchor="middle" font-weight="700" ',
            'font-family="sans-serif"><rect width="320" height="320" rx="40" fill="#1a1140"/><g fill="', colour,
            '"><circle cx="160" cy="122" r="88" stroke="', colour,
            '" stroke-width="22" stroke-dasharray="0 27.646" stroke-linecap="round"/>', _stars(points),
            '</g><g fill="#1a1140"><circle cx="160" cy="122" r="76" fill="none" stroke="#1a1140" stroke-width="3"/>',
            '<text x="160" y="88" font-size="20">', rank,
            '</text><text x="160" y="142" font-size="48">', wins.toString(),
            '</text><text x="160" y="172" font-size="20">', wins == 1 ? "win" : "wins",
            '</text></g><text x="160" y="298" font-size="20" fill="#fff">Best ', _grouped(points), "</text></svg>"
        );
    }

    function _stars(uint256 points) private pure returns (string memory drawn) {
        uint256 earned = Math.saturatingSub(Math.log10(points), 3);
        for (uint256 i = 0; i < MOST_STARS; ++i) {
            drawn = string.concat(
                drawn, '<path d="M', (88 + 36 * i).toString(),
                ' 233l4.5 9.5 10.5 1.5-7.5 7.5 2 10.5-9.5-5-9.5 5 2-10.5-7.5-7.5 10.5-1.5z"',
                i < earned ? "/>" : ' opacity=".2"/>'
            );
        }
    }

    function _grouped(uint256 number) private pure returns (string memory) {
        if (number < 1000) return number.toString();
        uint256 rest = number % 1000;
        return string.concat(_grouped(number / 1000), rest < 10 ? ",00" : rest < 100 ? ",0" : ",", rest.toString());
    }
}
