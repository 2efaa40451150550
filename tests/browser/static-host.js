// A plain static host: the built site under a sub-path, with no proxy and no special headers.
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { SITE_FOLDER } from "./servers.js";

const FOLDER = "/course/week-3/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export async function staticHost() {
  const names = readdirSync(SITE_FOLDER, { recursive: true }).filter(extname);
  const files = new Map(names.map((name) => [name, readFileSync(`${SITE_FOLDER}/${name}`)]));
  const requests = [];
  const server = createServer((request, response) => {
    const name = request.url.split("?")[0].replace(FOLDER, "") || "index.html";
    requests.push({ name, time: Date.now() });
    response.writeHead(files.has(name) ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" });
    response.end(files.get(name));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}${FOLDER}`, files, requests, stop };
}
