#!/usr/bin/env node
// Serves the built site to this machine alone: netsimile-app [--port N]
import { createServer } from "node:http";
import { join } from "node:path";
import { parseArgs } from "node:util";
import sirv from "sirv";

const { values } = parseArgs({ options: { port: { type: "string", default: process.env.PORT ?? "4173" } } });
const server = createServer(sirv(join(import.meta.dirname, "../dist"), { dev: true }));
server.on("error", (error) => {
  // Another port would be another origin, with an empty workspace, so the choice is left to the user.
  const taken = `port ${values.port} is in use; set PORT or give --port to choose another`;
  console.error(`error: ${error.code === "EADDRINUSE" ? taken : error.message}`);
  process.exitCode = 1;
});
server.listen(Number(values.port), "127.0.0.1", () => {
  console.log(`NetSimile is at http://127.0.0.1:${server.address().port}/`);
});
