"""An evening's rules, without a socket: seats, rotation, handicaps, packs and the score."""

import pytest
from msgspec.structs import replace

from model.core.errors import Refused
from model.core.level import fingerprint
from model.core.seats import as_guest, default_seat
from model.games.corydoras.level import CorydorasLevel
from model.games.duel.level import DuelLevel
from model.net import reports
from model.net.messages import MAX_WATCHERS, NOTICE, encode_frame
from model.net.room import Room
from model.net.room_state import RoomState, SeatSlot
from tests.support.packs import encoded_pack, one_level_per_game

RACE, _, PARK = one_level_per_game()[:3]
YARD = CorydorasLevel(title="Yard", turns=1, kinds=6)
DUEL = DuelLevel(title="Caves", round_limit=1, fields=((0, 0, "1.*#..2.*"), (0, 1, "...#.....")))
FOX = as_guest(default_seat(0))


def room_of(level, people="AB", bots=0, seats=None):
    """Return a room of people whose names are also their tickets."""
    room = Room(level, RoomState([SeatSlot() for _ in range(seats or len(people) + bots)]))
    for name in people:
        room.enter(name, replace(FOX, name=name), watching=False)
    for seat in range(len(people), len(people) + bots):
        room.set_bot(seat, "casual")
    return room


def play(room, resigning=()):
    """Play the next match to its end with casual moves, and return it."""
    match = room.start(3)
    for ticket in resigning:
        match.resign(room.seating.seat_of(ticket))
    bots = [room.game.bots["casual"](seat) for seat in range(len(match.seats))]
    while match.to_act:
        seat = match.to_act[0]
        match.act(seat, bots[seat].choose(match.view(seat)))
    room.finish_match()
    return match


def order(match):
    return "".join(seat.name[0] for seat in match.seats)


def points(room):
    return {score.player.name: score.points for score in room.evening.state.scores.values()}


def chat(room):
    return [line.text for line in room.state.chat]


def test_the_first_move_goes_round_and_the_lobby_says_whose_it_is():
    room = room_of(YARD, "ABC")
    for expected in ("ABC", "BCA", "CAB", "ABC"):
        assert room.slots[reports.evening_for(room, "A").first].ticket == expected[0]
        assert order(play(room)) == expected


def test_points_follow_the_person_and_a_resigner_gets_none():
    room = room_of(YARD, "ABC")
    play(room, resigning="AB")
    assert points(room) == {"C": 10, "A": 0, "B": 0}
    play(room, resigning="CA")
    play(room, resigning="AC")
    assert list(points(room).items()) == [("B", 20), ("C", 10), ("A", 0)]
    rows = reports.evening_for(room, "C").scores
    assert [(row.gained, row.yours) for row in rows] == [(10, False), (0, True), (0, False)]


def test_only_a_car_that_finishes_or_is_the_last_left_gets_points():
    room = room_of(replace(RACE, round_limit=2))
    play(room)
    assert points(room) == {"A": 0, "B": 0}
    play(room, resigning="B")
    assert points(room) == {"A": 10, "B": 0}
    room.choose_level(RACE)
    play(room)
    assert sum(points(room).values()) in (10 + 10 + 7, 10 + 10 + 10)


def test_a_handicap_stays_with_its_person_and_its_game():
    room = room_of(replace(YARD, handicap_1=200))
    room.set_handicap(0, 50)
    assert room.level.handicaps[:2] == (200, 100), "they are still switched off"
    room.set_uses_handicaps(True)
    assert play(room).level.handicaps[:2] == (100, 100)
    assert play(room).level.handicaps[:2] == (200, 50)
    room.choose_level(DUEL)
    room.set_handicap(room.seating.seat_of("B"), 3)
    for _ in range(2):
        match = play(room)
        starts = dict(zip(order(match), match.level.points_at_start, strict=True))
        assert starts == {"A": 1, "B": 4}
    for value in (-1, 21):
        with pytest.raises(Refused, match="from 0 to 20"):
            room.set_handicap(0, value)
    room.choose_level(RACE)
    assert room.level == RACE
    with pytest.raises(Refused, match="no handicaps"):
        room.set_handicap(0, 1)


def test_three_people_take_turns_at_a_duel_and_all_race_afterwards_with_their_bot():
    room = room_of(RACE, "ABC", bots=1)
    room.choose_level(DUEL)
    assert reports.evening_for(room, "C").waiting
    assert [order(play(room)) for _ in range(4)] == ["AB", "BC", "CA", "AB"]
    room.choose_level(RACE)
    assert sorted(slot.ticket or slot.bot for slot in room.slots) == ["A", "B", "C", "casual"]
    assert not room.seating.waiting


def test_a_latecomer_gets_a_seat_after_the_match_and_a_watcher_does_not():
    room = room_of(YARD)
    match = room.start(1)
    room.enter("C", FOX, watching=False)
    room.enter("W", FOX, watching=True)
    match.resign(0)
    room.finish_match()
    assert [slot.ticket for slot in room.slots] == ["A", "B", "C"]
    assert not any(reports.turns_for(room, each, 0, None) for each in "ACW"), "they would not fit"


def test_a_finished_match_is_not_sent_once_there_is_another_seat():
    play(room := room_of(YARD))
    assert reports.turns_for(room, "A", 0, None)
    room.set_seats(3)
    assert not reports.turns_for(room, "A", 0, None)


def test_nothing_changes_during_a_match_and_nobody_is_ready_for_a_new_level():
    room = room_of(YARD)
    room.set_ready("A", True)
    room.choose_level(DUEL)
    assert not room.slots[0].ready
    for refused, why in ((PARK, "is for one"), (DuelLevel(fields=()), "both starts")):
        with pytest.raises(Refused, match=why):
            room.choose_level(refused)
    assert room.start(1).level == DUEL
    for change in (
        lambda: room.choose_level(YARD),
        lambda: room.set_hints(False),
        lambda: room.set_uses_handicaps(True),
        lambda: room.set_handicap(0, 1),
    ):
        with pytest.raises(Refused, match="has begun"):
            change()


def test_a_pack_is_played_level_by_level_without_its_levels_for_one(tmp_path):
    (path := tmp_path / "p.gwpack").write_bytes(encoded_pack([PARK, YARD, PARK, DUEL]))
    room = room_of(RACE)
    room.choose_pack(path)
    for number, level in enumerate((YARD, DUEL), 1):
        pack = reports.evening_for(room, "A").pack
        assert (pack.number, pack.count, pack.skipped, pack.is_over) == (number, 2, 2, False)
        assert room.evening.pack_path == path
        assert fingerprint(play(room).level) == fingerprint(level)
    assert reports.evening_for(room, "A").pack.is_over and room.evening.pack_path is None
    assert "last level" in chat(room)[-2]
    assert chat(room)[-1].startswith(f"The series goes to {next(iter(points(room)))}")


def test_a_pack_that_is_all_for_one_is_refused_and_one_that_goes_is_dropped(tmp_path):
    room, path = room_of(RACE), tmp_path / "p.gwpack"
    path.write_bytes(encoded_pack([PARK]))
    with pytest.raises(Refused, match="none of its levels"):
        room.choose_pack(path)
    path.write_bytes(encoded_pack([YARD, DUEL]))
    room.choose_pack(path)
    path.unlink()
    play(room)
    assert room.evening.state.pack is None and room.level.title == "Yard"
    assert chat(room)[-1] == "The pack cannot go on: the pack's file has gone or has changed."


@pytest.mark.parametrize("level", [replace(RACE, round_limit=1), DUEL, YARD], ids=range(3))
def test_a_proof_is_never_sent(level):
    room = room_of(RACE)
    room.choose_level(replace(level, proof="spoiler"))
    play(room)
    told = [reports.welcome(room), *reports.turns_for(room, "A", 0, None)]
    sent = b"".join(map(encode_frame, filter(None, [*told, reports.match_record(room, "A")])))
    assert len(told) > 2 and b"proof" not in sent and b'"format":2' not in sent


def test_people_who_come_alike_are_told_apart():
    room = room_of(RACE, "", seats=4)
    room.set_bot(1, "casual")  # which is the Owl
    for ticket, name in enumerate(["Fox", "Fox", NOTICE, *["Fox"] * MAX_WATCHERS]):
        room.enter(str(ticket), replace(FOX, name=name), watching=False)
    guests = [slot.guest for slot in room.slots]
    assert [(each.name, each.picture) for each in guests] == [
        (name, name.lower()) for name in ("Fox", "Owl", "Frog", "Cat")
    ]
    names = [each.name for each in guests] + list(reports.lobby_for(room, "0").watchers)
    assert len(set(names)) == len(names) == 4 + MAX_WATCHERS


def test_comings_and_goings_are_in_the_chat():
    room = room_of(YARD, "ABC")
    room.start(1)
    room.leave("A", for_good=False)
    room.enter("A", FOX, watching=False)
    room.enter("W", replace(FOX, name="W"), watching=True)
    room.leave("B", for_good=True)
    room.remove_guest("B")
    assert chat(room)[2:] == [
        "C has joined.",
        "A has lost the connection.",
        "A is back.",
        "W has come to watch.",
        "B has left.",
        "B was removed by the host.",
    ]
    room.match.resign(0)
    room.match.resign(1)
    room.finish_match()
    assert [slot.ticket for slot in room.slots] == ["A", "", "C"], "the removed keep no seat"
