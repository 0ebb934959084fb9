import json
import struct

from game import rules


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
