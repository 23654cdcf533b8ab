// horde.c in JavaScript.
import { createInterface } from "node:readline";
import { AgentField, World, load, simdName } from "throng";

await load();
const count = Number(process.argv[3]);
const world = new World({ capacity: count, seed: 7, threads: 1 });
const zombie = world.archetypeCreate({ movement: { maxSpeed: [2.5, 4] } });

const positions = new Float32Array(3 * count);
for (let i = 0; i < count; i++) positions.set([i % 300, 0, Math.floor(i / 300)], 3 * i);
world.agentsSpawn({ archetype: zombie }, positions);
const runner = world.targetCreate();
if (process.argv[2] === "walled") {
  world.addCollider({ position: [10, 1, -2], halfExtents: [6, 1, 0.5] });
  world.bake();
}
const simd = simdName(world.getStats().simd);

for await (const line of createInterface({ input: process.stdin })) {
  const start = process.cpuUsage();
  for (let frames = Number(line); frames > 0; frames--) {
    world.targetSetPosition(runner, [Number(world.stepCount()) / 32, 0, -8]);
    world.step();
    world.agentsRead(AgentField.Position, null, positions);
  }
  const { user, system } = process.cpuUsage(start);
  const hash = world.hash().toString(16).padStart(16, "0");
  console.log(`${hash} ${Math.trunc(positions[0] * 1000)} ${simd} ${(user + system) / 1e6}`);
}
world.dispose();
