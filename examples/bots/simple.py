"""A bot for fodinha and Brazilian truco, to start from. In other games it makes the first legal move.

    anel arena --bots "exec:python3 examples/bots/simple.py,random"
    anel ring --bot "exec:python3 examples/bots/simple.py"

Each line of input is a turn. Answer it with one of its moves, on one line, and flush.
Anything else that you print must go to sys.stderr.
"""

import json
import sys


def strength(card, view):
    """Higher beats lower. A card that you cannot see is None."""
    if card is None:
        return -1
    if card in view["manilhas"]:
        return len(view["ranks"]) + view["manilhas"].index(card)
    return view["ranks"].index(card[:-1])


def choose(view, moves):
    if view["kind"] not in ("fodinha", "truco"):
        return moves[0]
    power = {held["slot"]: strength(held["card"], view) for held in view["hand"]}
    good_cards = sum(value >= len(view["ranks"]) - 2 for value in power.values())
    plays = [move for move in moves if move["type"] == "play" and not move.get("faceDown")]
    plays.sort(key=lambda move: power[move["slot"]])

    if view["kind"] == "truco":
        return plays[-1] if plays else {"type": "accept" if good_cards >= 2 else "run"}
    if not plays:
        return min(moves, key=lambda move: abs(move["bid"] - good_cards))
    me = str(view["seat"])  # The keys of a JSON object are text.
    return plays[-1] if view["won"][me] < view["bids"][me] else plays[0]


for line in sys.stdin:
    turn = json.loads(line)
    if turn["event"] == "turn":
        print(json.dumps(choose(turn["view"], turn["moves"])), flush=True)
