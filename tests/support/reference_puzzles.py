"""A plain search for a puzzle's par, written from the rules, that shares no code with the game.

A board maps (row, column) to a piece's letter and whether it is marked. A hole is None.
"""

from itertools import groupby, product


def board_of(level):
    used = {(0, 0), *[(0, 1)] * level.top_right, *[(1, 1)] * level.bottom_right}
    used |= {(1, 0)} if level.bottom_left else set()
    cells = [(r, c) for r, c in product(range(10), repeat=2) if (r // 5, c // 5) in used]
    return {(r, c): (level.rows[r][c], (r, c) in level.marks) for r, c in cells}


def lines_of(board):
    rows = [[(r, c) for c in range(10) if (r, c) in board] for r in range(10)]
    return rows + [[(r, c) for r in range(10) if (r, c) in board] for c in range(10)]


def runs_in(board, line):
    letters, found = [board[cell][0].lower() for cell in line], []
    for start in range(len(line) - 2):
        end = start + 1
        while end < len(line) and len(set(letters[start : end + 1]) - {"*"}) <= 1:
            end += 1
        if end - start >= 3 and not (found and found[-1][-1] == line[end - 1]):
            found.append(line[start:end])
    return found


def slide(board, line, new_piece):
    for _, group in groupby(line, lambda cell: bool(board[cell] and board[cell][0].isupper())):
        stretch = list(group)
        if not (holes := [n for n, cell in enumerate(stretch) if board[cell] is None]):
            continue
        has_start, has_end = stretch[0] == line[0], stretch[-1] == line[-1]
        if not (has_start or has_end):
            board.update({stretch[n]: new_piece() for n in holes})
            continue
        is_end_longer = len(stretch) - 1 - holes[-1] >= holes[0]
        if not (is_end_longer if has_start and has_end else has_end):
            stretch.reverse()
        pieces = [board[cell] for cell in stretch if board[cell]] + [new_piece() for _ in holes]
        board.update(zip(stretch, pieces, strict=True))


def play(level, board, drawn, a, b):
    """Return the board, the number of pieces drawn and the points after a swap; None if idle."""
    if board[a][0].isupper() or board[b][0].isupper() or board[a][0] == board[b][0]:
        return None
    board, lines, points = board | {a: board[b], b: board[a]}, lines_of(board), 0

    def new_piece():
        nonlocal drawn
        drawn += 1
        return level.entering[(drawn - 1) % len(level.entering)], False

    for wave in range(100):
        by_line = [runs_in(board, line) for line in lines]
        runs = [run for each in by_line for run in each]
        if not wave and not any(a in run or b in run for run in runs):
            return None
        if not runs:
            break
        worth = sum(len(run) - 2 + sum(r // 5 + c // 5 for r, c in run) for run in runs)
        doublings = wave if level.chain_cap < 0 else min(wave, level.chain_cap)
        points += worth * (2**doublings if wave else len(runs))
        board.update((cell, None) for run in runs for cell in run)
        for line, own in zip(lines, by_line, strict=True):
            if own:
                slide(board, line, new_piece)
    return board, drawn, points


def shortest_solutions(level):
    """Return every shortest list of swaps that reaches the goal within the level's turns."""
    swaps = [
        ((r, c), (r + dr, c + dc))
        for r, c, (dr, dc) in product(range(5), range(5), ((0, 1), (1, 0)))
        if r + dr < 5 and c + dc < 5
    ]
    plays = [((), board_of(level), 0, 0)]
    for _ in range(level.turns):
        plays = [
            ((*path, swap), after[0], after[1], points + after[2])
            for path, board, drawn, points in plays
            for swap in swaps
            if (after := play(level, board, drawn, *swap))
        ]
        if solved := [
            path
            for path, board, _, points in plays
            if points * level.handicap_1 // 100 >= level.goal_points
            and not any(marked for _, marked in board.values())
        ]:
            return solved
    return []
