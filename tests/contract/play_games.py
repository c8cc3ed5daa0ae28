"""Plays each game once through the client that openapi-python-client has generated."""

import importlib
import sys

import httpx
from parlor_client import Client, models
from parlor_client.api.boards import (
    create_board,
    play_board,
    read_board,
    read_board_layout,
    solve_position,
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
