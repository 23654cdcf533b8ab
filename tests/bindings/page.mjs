// Opens the web example in a headless Chromium, and plays it. It is served from the current folder.
//
// Usage: node page.mjs SCREENSHOT
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const COUNT = 2000;

const server = createServer(async (request, response) => {
  const path = `.${new URL(request.url, "http://localhost").pathname}`;
  const body = await readFile(path).catch(() => null);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");

const browser = await chromium.launch({
  executablePath: execSync("command -v chromium").toString().trim(),
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});
try {
  const page = await browser.newPage({ viewport: { width: 800, height: 450 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  // The test owns the frames, so that a slow machine plays the same ones.
  await page.addInitScript(() => {
    let [time, draw] = [0, null];
    globalThis.requestAnimationFrame = (callback) => (draw = callback);
    globalThis.playFrame = () => draw((time += 1000 / 60));
  });
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html?agents=${COUNT}`);

  // Steps the world, draws a frame, and measures the horde's mean distance from the pointer's marker.
  const play = (steps) =>
    page.evaluate(async (steps) => {
      const [{ world, marker }, { AgentField }] = [await import("./main.js"), await import("throng")];
      for (let step = 0; step < steps; step++) world.step();
      const before = world.stepCount();
      for (let frame = 0; frame < 2; frame++) globalThis.playFrame();
      const positions = world.agentsRead(AgentField.Position);
      const { x, z } = marker.position;
      let sum = 0;
      for (let i = 0; i < positions.length; i += 3) sum += Math.hypot(positions[i] - x, positions[i + 2] - z);
      return { x, distance: sum / world.agentCount(), agents: world.agentCount(), moves: world.stepCount() > before };
    }, steps);

  assert.equal((await play(0)).agents, COUNT);
  await page.mouse.move(700, 240);
  const [start, middle] = [await play(0), await play(660)];
  await page.screenshot({ path: process.argv[2] });
  assert.ok(start.x > 40 && start.moves, "the marker follows the pointer, and frames step the world");
  assert.ok(middle.distance < 0.6 * start.distance, `the horde went from ${start.distance} m to ${middle.distance} m`);
  await page.mouse.click(660, 240);
  const end = await play(1);
  assert.ok(end.agents < COUNT, "a click kills some");
  assert.match(await page.textContent("#status"), new RegExp(`^${end.agents.toLocaleString("en")} agents`));

  const green = await page.evaluate(() => {
    globalThis.playFrame();
    const context = new globalThis.OffscreenCanvas(800, 450).getContext("2d");
    context.drawImage(globalThis.document.querySelector("canvas"), 0, 0);
    const { data } = context.getImageData(400, 0, 400, 450);
    return data.filter((red, i) => i % 4 === 0 && data[i + 1] > 1.2 * Math.max(red, data[i + 2])).length;
  });
  assert.ok(green > 5000, `only ${green} pixels on the pointer's side show the horde`);
  assert.deepEqual(faults, []);
  console.log(`In Chromium the horde closed from ${start.distance.toFixed(0)} m to ${middle.distance.toFixed(0)} m.`);
} finally {
  await browser.close();
  server.close();
}
