#!/usr/bin/env python3
"""A station of anel's game ring, as docs/classroom-guide.md builds it. Usage: station.py CONFIG SEAT"""

import json
import random
import socket
import sys
import time

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]  # low to high
DECK = [rank + suit for rank in RANKS for suit in "oecp"]
FIELDS = {"seq", "owner", "origin", "dest", "type", "play", "confirm"}
RESEND_SECONDS = 0.5


def strength(card):
    return RANKS.index(card[:-1])


class Station:
    def __init__(self, config, seat):
        players, rules = config["players"], config.get("rules", {})
        self.seat = seat
        self.seats = list(range(len(players)))
        self.addresses = [(player["addr"], player["port"]) for player in players]
        self.first_dealer = next((s for s in self.seats if players[s].get("dealer")), 0)
        self.max_cards = rules.get("maxCards", 13)
        size = min(self.max_cards, len(DECK) // len(players))
        # The "play" of the latest update_hp: all that a dealer needs to know of earlier hands.
        self.score = {"lives": [rules.get("lives", 12)] * len(players), "winners": [], "size": size, "growing": False}
        self.playing = self.seats  # those dealt into this hand
        self.between_hands = False
        self.hand = []
        self.seq = 0  # the highest seen
        self.last_sent = None
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.bind(self.addresses[seat])

    def seats_from(self, first):
        return [(first + step) % len(self.seats) for step in self.seats]

    def living(self):
        return [s for s in self.seats if self.score["lives"][s] > 0]

    def done(self):
        return self.between_hands and (self.score["winners"] or self.seat not in self.living())

    # Chapters 1 and 4: relay, skipping the eliminated.

    def send(self, message):
        to = next(s for s in self.seats_from(self.seat + 1) if s in self.playing or s == message["owner"])
        self.last_sent = (json.dumps(message).encode(), self.addresses[to])
        self.socket.sendto(*self.last_sent)

    def receive(self, seconds):
        """The next message, or None if none comes in time."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            self.socket.settimeout(left)
            try:
                message = json.loads(self.socket.recv(2048))
            except (OSError, ValueError):  # a time-out, junk, or Windows saying that a port is closed
                continue
            if isinstance(message, dict) and FIELDS <= message.keys():
                return message
        return None

    def note(self, message):
        """What every station learns from a message, whoever it is for."""
        kind, play = message["type"], message["play"]
        self.between_hands = kind == "update_hp"
        if kind == "shuffle":
            self.playing = self.living()
        elif kind == "update_hp":
            self.score = play
            if message["dest"] is None:
                print("lives:", play["lives"], "winners:", play["winners"], flush=True)

    # Chapter 2: answer as a player.

    def answer(self, message):
        kind, play = message["type"], message["play"]
        if kind == "shuffle":
            self.hand = sorted(play["cards"], key=strength)
        elif kind == "bid":
            play["bid"] = max(1, sum(strength(card) >= RANKS.index("Q") for card in self.hand))
        elif kind == "play":
            best = max((strength(card) for card in play["trick"] if card), default=-1)
            play["card"] = next((card for card in reversed(self.hand) if strength(card) > best), self.hand[0])
            self.hand.remove(play["card"])
        message["origin"], message["confirm"] = self.seat, True

    def handle(self, message):
        """Deals with another's message, and says whether it brought the baton."""
        if message["owner"] == self.seat or message["seq"] < self.seq:
            return False
        if message["seq"] == self.seq:  # chapter 5: a repeat
            self.socket.sendto(*self.last_sent)
            return False
        self.seq = message["seq"]
        self.note(message)
        mine = message["dest"] == self.seat
        if mine:
            self.answer(message)
        self.send(message)
        return mine and message["type"] == "update_hp"

    # Chapters 3 and 5: deal, pass the baton, and survive loss.

    def go_round(self, kind, dest, play):
        """Starts a message, and returns it when it is back. Returns a newer one instead, if the baton has moved."""
        self.seq += 1
        message = dict(seq=self.seq, owner=self.seat, origin=self.seat, dest=dest, type=kind, play=play, confirm=False)
        self.note(message)
        # With nothing left to play, it cannot tell a lost message from a ring that has gone on without it.
        for _ in range(60 if self.done() else sys.maxsize):
            self.send(message)
            resend_at = time.monotonic() + RESEND_SECONDS
            while back := self.receive(resend_at - time.monotonic()):
                if back["seq"] > self.seq:
                    return back
                if back["seq"] == self.seq and back["owner"] == self.seat:
                    if dest == self.seat:
                        self.answer(back)
                    return back
        sys.exit("The ring has gone on without this station.")

    def ask(self, kind, seat, play, key, legal):
        """A seat's answer, or else the first legal one."""
        back = self.go_round(kind, seat, {**play, key: None})
        return back["play"][key] if back["confirm"] and back["play"].get(key) in legal else legal[0]

    def deal(self):
        size, living = self.score["size"], self.living()
        deck = random.sample(DECK, len(DECK))
        hands = {seat: [deck.pop() for _ in range(size)] for seat in living}
        for seat in living:
            self.go_round("shuffle", seat, {"cards": hands[seat]})
        self.go_round("end_shuffle", None, {"size": size})

        bids = [None] * len(self.seats)
        for seat in self.seats_from(self.seat):
            if seat in living:
                bids[seat] = self.ask("bid", seat, {"bids": bids}, "bid", range(1, size + 1))
        self.go_round("end_bid", None, {"bids": bids})

        won = [0 if seat in living else None for seat in self.seats]
        leader = self.seat + 1
        for _ in range(size):
            trick = [None] * len(self.seats)
            for seat in self.seats_from(leader):
                if seat in living:
                    trick[seat] = self.ask("play", seat, {"trick": trick}, "card", hands[seat])
                    hands[seat].remove(trick[seat])
                    self.go_round("ack_play", None, {"seat": seat, "card": trick[seat]})
            top = max(strength(trick[seat]) for seat in living)
            takers = [seat for seat in living if strength(trick[seat]) == top]
            winner = takers[0] if len(takers) == 1 else None
            if winner is not None:
                won[winner] += 1
                leader = winner
            self.go_round("round_won", None, {"seat": winner})
        self.go_round("end_play", None, {"won": won})
        self.go_round("update_hp", None, self.scored(bids, won))

    def scored(self, bids, won):
        balance = {seat: self.score["lives"][seat] - abs(bids[seat] - won[seat]) for seat in self.living()}
        lives = [max(0, balance.get(seat, 0)) for seat in self.seats]
        survivors = [seat for seat in balance if balance[seat] > 0]
        if len(survivors) < 2:
            winners = [seat for seat in balance if balance[seat] == max(balance.values())]
            return {"lives": lives, "winners": winners, "size": 0, "growing": False}
        size, most = self.score["size"], min(self.max_cards, len(DECK) // len(survivors))
        growing = size < most if self.score["growing"] else size == 1
        size = 1 if most == 1 else size + 1 if growing else size - 1
        return {"lives": lives, "winners": [], "size": size, "growing": growing or most == 1}

    def pass_baton(self):
        """Offers the baton to each living seat in turn, and says whether this station still has it."""
        for seat in self.seats_from(self.seat + 1):
            if seat != self.seat and seat in self.living():
                back = self.go_round("update_hp", seat, self.score)
                if back["owner"] != self.seat:
                    return self.handle(back)
                if back["confirm"]:
                    return False
        return True

    def run(self):
        holding = self.seat == self.first_dealer
        while True:
            while holding:
                self.deal()
                if self.score["winners"]:
                    return
                holding = self.pass_baton()
            if message := self.receive(5):
                holding = self.handle(message)
            elif self.done():
                return  # the game is over, or the next hand has skipped this station


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8-sig") as file:
        Station(json.load(file), int(sys.argv[2])).run()
