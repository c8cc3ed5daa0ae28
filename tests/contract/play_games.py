"""Plays each game once through the client that openapi-python-client has generated."""

import importlib
import sys

import httpx
from parlor_client import Client, models
from parlor_client.api.boards import (
    change_board,
    create_board,
    play_board,
    read_board,
    read_board_layout,
    solve_position,
)
from parlor_client.api.games import (
    add_moves,
    change_game,
    create_game,
    create_invitation,
    delete_games,
    delete_invitation,
    join_board,
    read_game_leaderboard,
    read_leaderboard,
    read_preset_leaderboard,
    read_statistics,
    resign_game,
    review_game,
)
from parlor_client.api.life import export_life, random_life, step_life
from parlor_client.api.shells import find_ball

PNG_SIGNATURE = b"\x89PNG"

url = sys.argv[1]
client = Client(url, raise_on_unexpected_status=True)

for methods in httpx.get(f"{url}/openapi.json").json()["paths"].values():
    for operation in methods.values():
        tag, name = operation["tags"][0].lower(), operation["operationId"]
        importlib.import_module(f"parlor_client.api.{tag}.{name}")

request = models.BoardRequest(
    name="Client", email="ada@example.com", preset=models.Preset.EXPERT, no_guess=True
)
board = create_board.sync(client=client, body=request)
assert (len(board.mine_positions), board.start) == (99, [15, 8])
assert read_board.sync(board.id, client=client) == board
picture = read_board_layout.sync_detailed(
    board.id, client=client, format_=models.LayoutFormat.PNG
)
assert picture.content.startswith(PNG_SIGNATURE)

move = models.GameMove(action=models.Action.FLAG, cell=[0, 0])
game = play_board.sync(board.id, client=client, body=models.PlayRequest(moves=[move]))
request = models.SolveRequest(position=game.position, mines=game.mines, hint=True)
assert solve_position.sync(client=client, body=request).hint.certain

request = models.GameRequest(board_id=board.id, player="Python")
game = create_game.sync(client=client, body=request, idempotency_key="python")
cells = [[x, y] for y in range(board.height) for x in range(board.width)]
safe_cells = [cell for cell in cells if cell not in board.mine_positions]
moves = [models.GameMove(action=models.Action.OPEN, cell=cell) for cell in safe_cells]
won = add_moves.sync(game.id, client=client, body=models.MovesRequest(moves=moves))
assert won.ranked and won.three_bv == board.stats.three_bv
assert review_game.sync(game.id, client=client).opened_by[8][15] == -1
assert read_game_leaderboard.sync(game.id, client=client).own.rank == 1
assert read_statistics.sync(client=client, player="Python").items[0].streak == 1
request = models.GameChangeRequest(ranked=False)
assert not change_game.sync(game.id, client=client, body=request).ranked
assert (
    read_preset_leaderboard.sync(client=client, preset=models.Preset.EXPERT).own is None
)

assert create_invitation.sync(board.id, client=client).games_left == 1000
guest = join_board.sync(board.id, client=client, body=models.JoinRequest(player="Sam"))
assert resign_game.sync(guest.id, client=client).status == models.GameStatus.LOST
assert delete_invitation.sync_detailed(board.id, client=client).status_code == 204
closed = change_board.sync(
    board.id, client=client, body=models.ChangeRequest(closed=True)
)
assert (
    read_leaderboard.sync(board.id, client=client).board.closed_at == closed.closed_at
)
assert delete_games.sync(client=client, before=closed.closed_at).deleted == 2

for blinker, stepped in [
    ([[0, 1, 0]] * 3, [[0, 0, 0], [1, 1, 1], [0, 0, 0]]),
    ([".#."] * 3, ["...", "###", "..."]),
    ("-@-\n" * 3, "---\n@@@\n---\n"),
]:
    request = models.StepRequest(grid=blinker, model=models.Model.BOX)
    assert step_life.sync(client=client, body=request).grid == stepped

request = models.StepRequest(grid="bo$2bo$3o!", generations=10**12)
far = step_life.sync(client=client, body=request)
assert far.origin == [250_000_000_000] * 2

request = models.ExportRequest(grid=far.grid, format_="png")
picture = export_life.sync_detailed(client=client, body=request)
assert picture.content.startswith(PNG_SIGNATURE)
assert random_life.sync(client=client).width == 5

request = models.ShellsRequest(start=0, swaps=[[0, 1], [1, 2]], trace=True)
assert find_ball.sync(client=client, body=request).trace[-1].ball == 2

refused = find_ball.sync(
    client=client, body=models.ShellsRequest(start=0, swaps=[[1, 1]])
)
assert refused.errors[0].pointer == "/swaps/0"
