// Plays each game once through the types that openapi-typescript has generated.

import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { paths } from "./parlor.js";

const client = createClient<paths>({ baseUrl: process.argv[2] });

function isPng(file: ArrayBuffer | undefined): boolean {
  return file !== undefined && Buffer.from(file).subarray(1, 4).toString() === "PNG";
}

const board = await client.POST("/boards", { body: { name: "Client", email: "ada@example.com", preset: "expert" } });
assert.ok(board.data);
assert.equal(board.data.mine_positions.length, 99);
const layout = await client.GET("/boards/{id}/layout", {
  params: { path: { id: board.data.id }, query: { format: "png" } },
  parseAs: "arrayBuffer",
});
assert.ok(isPng(layout.data));
const preview = await client.POST("/boards/preview", { body: { name: "Client", preset: "beginner", seed: 7 } });
assert.equal(preview.data?.seed, "7");

const game = await client.POST("/boards/{id}/play", { params: { path: { id: board.data.id } } });
assert.ok(game.data);
const solved = await client.POST("/boards/solve", { body: { ...game.data, hint: true } });
assert.equal(solved.data?.hint?.certain, false);

const onBoard = { params: { path: { id: board.data.id } } };
const invitation = await client.POST("/boards/{id}/invitation", { ...onBoard, body: { max_games: 1 } });
assert.equal(invitation.data?.games_left, 1);
const guest = await client.POST("/boards/{id}/games", { ...onBoard, body: { player: "Sam" } });
assert.ok(guest.data);
const onGame = { params: { path: { id: guest.data.id } } };
assert.equal((await client.POST("/games/{id}/resign", onGame)).data?.status, "lost");
assert.equal((await client.GET("/games/{id}/review", onGame)).data?.opened_by[0]?.[0], null);
assert.equal((await client.PATCH("/games/{id}", { ...onGame, body: { player: "Kim" } })).data?.player, "Kim");
assert.equal((await client.GET("/games/{id}/leaderboard", onGame)).data?.played, 1);
assert.ok((await client.PATCH("/boards/{id}", { ...onBoard, body: { closed: true } })).data?.closed_at);
const ofKim = { params: { query: { player: "Kim" } } };
assert.deepEqual((await client.GET("/games/statistics", ofKim)).data?.items, []);
assert.equal((await client.GET("/leaderboard", { params: { query: { preset: "expert" } } })).data?.own, null);
assert.equal((await client.DELETE("/games", ofKim)).data?.deleted, 1);

const far = await client.POST("/life/step", { body: { grid: "bo$2bo$3o!", generations: 1e12 } });
assert.ok(far.data);
assert.deepEqual(far.data.origin, [250e9, 250e9]);
const further = await client.POST("/life/step", { body: far.data });
assert.deepEqual(further.data?.origin, [500e9, 500e9]);
const analysis = await client.POST("/life/analyze", { body: far.data });
assert.equal(analysis.data?.kind, "spaceship");
const picture = await client.POST("/life/export", { body: { ...far.data, format: "png" }, parseAs: "arrayBuffer" });
assert.ok(isPng(picture.data));

const soup = await client.POST("/life/random");
assert.ok(soup.data);
assert.equal((await client.POST("/life/step", { body: soup.data })).data?.width, 5);

const ball = await client.POST("/shells/find", { body: { start: 0, swaps: [[0, 1]] } });
assert.equal(ball.data?.position, 1);
