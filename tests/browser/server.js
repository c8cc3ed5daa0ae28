// Starts the binary that PARLOR_BIN names, in one of the ways in which it is deployed.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";

export const ACCESSES = ["no keys", "keys", "a proxy"];
export const KEY = "sesame";
export const PROXY_USER = { username: "ada", password: "lovelace" };

/** A proxy with Basic authentication. Like nginx's, it passes the header on. */
async function startProxy(context, serverUrl) {
  const expected = `Basic ${btoa(`${PROXY_USER.username}:${PROXY_USER.password}`)}`;
  const proxy = createServer((incoming, outgoing) => {
    const { url, method, headers } = incoming;
    if (headers.authorization !== expected) {
      return outgoing.writeHead(401, { "WWW-Authenticate": 'Basic realm="Parlor"' }).end("<h1>Sign in</h1>");
    }
    const forwarded = request(serverUrl + url, { method, headers }, (response) => {
      response.pipe(outgoing.writeHead(response.statusCode, response.headers));
    });
    incoming.pipe(forwarded).on("error", () => outgoing.destroy());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  context.after(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}`;
}

/** Resolves to the server's own address, and the one at which a browser reaches it. Both end with the test. */
export async function startServer(context, access, settings) {
  const keys = access === "keys" ? { PARLOR_API_KEYS: KEY } : {};
  const env = { DATABASE_URL: "sqlite::memory:", PARLOR_PORT: "0", RUST_LOG: "warn", ...keys, ...settings };
  const server = spawn(process.env.PARLOR_BIN, { env, stdio: ["ignore", "pipe", "inherit"] });
  context.after(() => server.kill());
  const [serverUrl] = /http:[^;]+/.exec((await once(server.stdout, "data")).toString());
  return { serverUrl, baseURL: access === "a proxy" ? await startProxy(context, serverUrl) : serverUrl };
}
