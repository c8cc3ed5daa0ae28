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
