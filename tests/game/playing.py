import json
import struct
from random import Random

from engine.runs import log
from game import rules
from game.rules.adapter import to_log
from game.rules.bot import next_move


def pairs(state, *, twins):
    top, bottom = state.decks
    return [{"top": t, "bottom": b} for t in range(6) for b in range(6) if (top[t] == bottom[b]) == twins]


def find(state, at_ms):
    return rules.Move(rules.MoveKind.DROP, at_ms, **pairs(state, twins=True)[0])


def miss(state, at_ms):
    return rules.Move(rules.MoveKind.DROP, at_ms, **pairs(state, twins=False)[0])


def unpack(frame):
    """A socket message, read as docs/protocol.md describes it."""
    if isinstance(frame, str):
        return json.loads(frame)
    offset = 4 + struct.unpack(">I", frame[:4])[0]
    message = json.loads(frame[4:offset]) | {"images": [], "frame_bytes": len(frame)}
    for size in message["sizes"]:
        message["images"].append(frame[offset : offset + size])
        offset += size
    assert offset == len(frame)
    return message


def store(run, *moves):
    """Append these moves of `game.rules` to the run's log, as a socket would."""
    after = log.append(run, log.read(run), [to_log(move) for move in moves])
    assert after
    return after.state


def moves_until(state, habits, name, until_ms):
    """The moves that a simulated player with these habits has made by then."""
    while state.ending is None:
        move = next_move(state, habits, Random(f"{name}:{state.turn}"))
        if move.at_ms >= state.current.deadline_ms:
            state = rules.advance(state, state.current.deadline_ms)
        elif move.at_ms > until_ms:
            return
        else:
            yield move
            state = rules.apply(state, move)
