// SPDX-License-Identifier: UNLICENSED
pragma solidity 0.8.39;

import {VRFV2PlusClient} from "@chainlink/contracts/src/v0.8/vrf/dev/libraries/VRFV2PlusClient.sol";
import {VRFConsumerBaseV2Plus} from "@chainlink/contracts/src/v0.8/vrf/dev/VRFConsumerBaseV2Plus.sol";
import {IERC4906} from "@openzeppelin/contracts/interfaces/IERC4906.sol";
import {ERC2981} from "@openzeppelin/contracts/token/common/ERC2981.sol";
import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";
import {IERC165} from "@openzeppelin/contracts/utils/introspection/IERC165.sol";
import {Multicall} from "@openzeppelin/contracts/utils/Multicall.sol";
import {HandArt} from "./HandArt.sol";

/// @title What the hands need of a Game
/// @notice Every version has these.
interface IHandsGame {
    /// @notice The server's key.
    function operator() external view returns (address);
    /// @notice Receives the royalties.
    function author() external view returns (address);
    /// @notice True while no table may open.
    function paused() external view returns (bool);
}

/// @title Hot Potato's hands
/// @notice Mints a table's hands, gets its one random word, and records how it ended. It holds no money.
/// @dev Its `owner` could replace the coordinator. That is the launcher, which can make no call.
contract Hands is IERC4906, ERC721, ERC2981, Multicall, VRFConsumerBaseV2Plus {
    /// @dev `Unanswered`: no word came in time. `Abandoned`: the operator gave it up, and may have seen the word.
    enum Stage { None, Asked, Drawn, Played, Unanswered, Abandoned }

    struct Table {
        bytes16 id;
        Stage stage;
        bool hasWord;
        uint8 handsEach;
        uint8 winner;
        uint40 exploded; // a bit for each hand
        uint48 answerBy;
        bytes32 commitment;
        bytes32 termsHash;
        uint256 requestId;
        uint256 word;
        bytes32 recordHash;
        address[] players;
    }

    struct Passes {
        uint32 made;
        uint32 failed;
    }

    struct Stats {
        uint64 tables;
        uint64 passes;
        uint64 failedPasses;
        uint64 wins;
    }

    /// @notice The longest wait for a word.
    uint256 public constant MAX_WAIT = 10 minutes;
    /// @notice Stands for the winner's seat if no win was upheld.
    uint8 public constant NOBODY = type(uint8).max;
    uint256 private constant MAX_PLAYERS = 12;
    uint256 private constant MAX_HANDS_EACH = 3;
    // A token's id is its table's number, followed by two digits that count the hands from 1.
    uint256 private constant IDS_PER_TABLE = 100;
    uint96 private constant ROYALTY_BPS = 200;
    uint32 private constant CALLBACK_GAS = 100_000;
    bytes4 private constant ERC4906_ID = 0x49064906;

    /// @notice The Game whose operator runs the tables.
    IHandsGame public immutable game;
    /// @notice The VRF key, which also sets the highest gas price of an answer.
    bytes32 public immutable keyHash;
    /// @notice The VRF subscription that pays.
    uint256 public immutable subscription;
    /// @notice How many blocks the answer waits.
    uint16 public immutable confirmations;
    /// @notice True if the subscription pays in the chain's own coin, and not in LINK.
    bool public immutable paysNative;

    /// @notice How many tables have been opened.
    uint256 public tableCount;
    /// @notice How many have ended at each stage.
    mapping(Stage stage => uint256 count) public ended;
    /// @notice Of the tables that each player has played to the end. They do not move with a hand.
    mapping(address player => Stats) public statsOf;

    mapping(uint256 number => Table) private _tables;
    mapping(bytes16 id => uint256 number) private _numbers;
    mapping(uint256 requestId => uint256 number) private _requests;

    /// @notice The hands are minted, and the word is asked for.
    event TableOpened(bytes16 indexed id, uint256 number, bytes32 commitment, bytes32 termsHash, uint256 requestId);
    /// @notice The table has its word.
    event WordDrawn(bytes16 indexed id, uint256 word);
    /// @notice An answer was late, or for no waiting table.
    event WordIgnored(uint256 indexed requestId);
    /// @notice The table is over, and its secret is public.
    event TableEnded(bytes16 indexed id, Stage stage, bytes32 secret, bytes32 recordHash);
    /// @notice One player's part in a table that was played.
    event Scored(bytes16 indexed id, address indexed player, uint32 passes, uint32 failedPasses, bool hasWon);

    /// @notice The caller is not the Game's operator.
    error OnlyOperator();
    /// @notice The Game is paused.
    error GamePaused();
    /// @notice A table has 2 to 12 players with 1 to 3 hands each, and waits at most 10 minutes.
    error BadTable();
    /// @notice That cannot be done with a table at this stage.
    error WrongStage(Stage stage);
    /// @notice The word may still come.
    error StillWaiting(uint256 answerBy);
    /// @notice The secret's SHA-256 is not the commitment.
    error WrongSecret();
    /// @notice No game at this table can end so.
    error BadResult();

    modifier onlyOperator() {
        if (msg.sender != game.operator()) revert OnlyOperator();
        _;
    }

    constructor(
        IHandsGame game_,
        address coordinator,
        bytes32 keyHash_,
        uint256 subscription_,
        uint16 confirmations_,
        bool paysNative_
    ) ERC721("Hot Potato Hands", "HAND") VRFConsumerBaseV2Plus(coordinator) {
        game = game_;
        keyHash = keyHash_;
        subscription = subscription_;
        confirmations = confirmations_;
        paysNative = paysNative_;
        _setDefaultRoyalty(game_.author(), ROYALTY_BPS);
    }

    /// @notice Works once for an id. `termsHash` fixes all else that shapes the game, such as the players' bytes.
    function open(
        bytes16 id,
        bytes32 commitment,
        bytes32 termsHash,
        address[] calldata players,
        uint8 handsEach,
        uint256 wait
    ) external onlyOperator {
        if (game.paused()) revert GamePaused();
        if (_numbers[id] != 0) revert WrongStage(_tables[_numbers[id]].stage);
        if (players.length < 2 || players.length > MAX_PLAYERS) revert BadTable();
        if (handsEach == 0 || handsEach > MAX_HANDS_EACH || wait > MAX_WAIT) revert BadTable();
        uint256 number = ++tableCount;
        _numbers[id] = number;
        Table storage table = _tables[number];
        (table.id, table.stage, table.handsEach, table.winner) = (id, Stage.Asked, handsEach, NOBODY);
        table.answerBy = uint48(block.timestamp + wait);
        (table.commitment, table.termsHash, table.players) = (commitment, termsHash, players);
        for (uint256 hand = 0; hand < players.length * handsEach; ++hand) {
            // Not _safeMint: its receiver check would let a contract wallet block the table.
            _mint(players[hand / handsEach], _tokenId(number, hand));
        }
        table.requestId = _ask();
        _requests[table.requestId] = number;
        emit TableOpened(id, number, commitment, termsHash, table.requestId);
    }

    /// @notice Ends a table that was played out. `exploded` has a bit for each hand, and `passes` is by seat.
    function finish(
        bytes16 id,
        bytes32 secret,
        bytes32 recordHash,
        uint8 winner,
        uint40 exploded,
        Passes[] calldata passes
    ) external onlyOperator {
        Table storage table = _tables[_numbers[id]];
        if (table.stage != Stage.Drawn) revert WrongStage(table.stage);
        uint256 seats = table.players.length;
        if (passes.length != seats || (winner >= seats && winner != NOBODY)) revert BadResult();
        if (!_leavesOnePlayer(exploded, seats, table.handsEach)) revert BadResult();
        (table.winner, table.exploded) = (winner, exploded);
        for (uint256 seat = 0; seat < seats; ++seat) {
            _score(id, table.players[seat], passes[seat], seat == winner);
        }
        _end(table, Stage.Played, secret, recordHash);
    }

    /// @notice Ends a table whose word did not come in time.
    function expire(bytes16 id, bytes32 secret) external onlyOperator {
        Table storage table = _tables[_numbers[id]];
        if (table.stage != Stage.Asked) revert WrongStage(table.stage);
        if (block.timestamp <= table.answerBy) revert StillWaiting(table.answerBy);
        _end(table, Stage.Unanswered, secret, 0);
    }

    /// @notice The only other way out, which stays on record. `recordHash` is zero if the game never began.
    function abandon(bytes16 id, bytes32 secret, bytes32 recordHash) external onlyOperator {
        Table storage table = _tables[_numbers[id]];
        if (table.stage != Stage.Asked && table.stage != Stage.Drawn) revert WrongStage(table.stage);
        _end(table, Stage.Abandoned, secret, recordHash);
    }

    /// @notice The table with this id, which is the UUID in its address on the site. Its number is zero if it has none.
    function tableOf(bytes16 id) external view returns (uint256 number, Table memory table) {
        return (_numbers[id], _tables[_numbers[id]]);
    }

    /// @notice What became of a hand.
    function fateOf(uint256 tokenId) public view returns (HandArt.Fate) {
        _requireOwned(tokenId);
        Table storage table = _tables[tokenId / IDS_PER_TABLE];
        uint256 hand = (tokenId % IDS_PER_TABLE) - 1;
        if (table.stage <= Stage.Drawn) return HandArt.Fate.InPlay;
        if ((table.exploded >> hand) & 1 == 1) return HandArt.Fate.Exploded;
        return hand / table.handsEach == table.winner ? HandArt.Fate.Won : HandArt.Fate.Void;
    }

    /// @notice The metadata and its SVG, as a data address.
    function tokenURI(uint256 tokenId) public view override returns (string memory) {
        uint256 number = tokenId / IDS_PER_TABLE;
        return HandArt.metadata(tokenId, fateOf(tokenId), number, _tables[number].players.length);
    }

    /// @notice ERC-721 with metadata, ERC-2981 and ERC-4906.
    function supportsInterface(bytes4 interfaceId) public view override(ERC721, ERC2981, IERC165) returns (bool) {
        return interfaceId == ERC4906_ID || super.supportsInterface(interfaceId);
    }

    /// @dev Must not revert, since the coordinator does not try again.
    function fulfillRandomWords(uint256 requestId, uint256[] calldata words) internal override {
        Table storage table = _tables[_requests[requestId]];
        if (table.stage != Stage.Asked || block.timestamp > table.answerBy || words.length == 0) {
            emit WordIgnored(requestId);
            return;
        }
        (table.stage, table.hasWord, table.word) = (Stage.Drawn, true, words[0]);
        emit WordDrawn(table.id, words[0]);
    }

    function _ask() private returns (uint256) {
        return s_vrfCoordinator.requestRandomWords(
            VRFV2PlusClient.RandomWordsRequest({
                keyHash: keyHash,
                subId: subscription,
                requestConfirmations: confirmations,
                callbackGasLimit: CALLBACK_GAS,
                numWords: 1,
                extraArgs: VRFV2PlusClient._argsToBytes(VRFV2PlusClient.ExtraArgsV1(paysNative))
            })
        );
    }

    function _score(bytes16 id, address player, Passes calldata passes, bool hasWon) private {
        Stats memory old = statsOf[player];
        statsOf[player] = Stats(
            old.tables + 1, old.passes + passes.made, old.failedPasses + passes.failed, old.wins + (hasWon ? 1 : 0)
        );
        emit Scored(id, player, passes.made, passes.failed, hasWon);
    }

    function _end(Table storage table, Stage stage, bytes32 secret, bytes32 recordHash) private {
        if (sha256(abi.encode(secret)) != table.commitment) revert WrongSecret();
        (table.stage, table.recordHash) = (stage, recordHash);
        ++ended[stage];
        emit TableEnded(table.id, stage, secret, recordHash);
        uint256 number = _numbers[table.id];
        emit BatchMetadataUpdate(_tokenId(number, 0), _tokenId(number, table.players.length * table.handsEach - 1));
    }

    function _leavesOnePlayer(uint256 exploded, uint256 seats, uint256 handsEach) private pure returns (bool) {
        uint256 all = (1 << handsEach) - 1;
        uint256 left = 0;
        for (uint256 seat = 0; seat < seats; ++seat) {
            if (exploded & all != all) ++left;
            exploded >>= handsEach;
        }
        return left == 1 && exploded == 0;
    }

    function _tokenId(uint256 number, uint256 hand) private pure returns (uint256) {
        return number * IDS_PER_TABLE + hand + 1;
    }
}
