// The JavaScript binding, as installed. .ci/check-web runs it in a folder that holds C's layouts.txt.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";
import * as throng from "throng";
import * as layouts from "./node_modules/throng/dist/layouts.g.js";

const { AgentField, Status, World, idAt } = throng;

assert.throws(() => new World(), /await load/);
await throng.load();

let world, spawn, agents;
beforeEach(() => {
  world?.dispose();
  world = new World();
  spawn = { archetype: world.archetypeCreate() };
  ({ agents } = world.agentsSpawn(
    spawn,
    [0, 1, 2, 3, 4].map((i) => [2 * i, 0, 0]),
  ));
});

test("layouts are those of C", () => {
  const ours = Object.values(layouts)
    .filter((layout) => layout.members)
    .flatMap(({ name, size, members }) => [
      `${name} ${size}`,
      ...Object.entries(members).map(([key, [offset]]) => `${name}.${key} ${offset}`),
    ])
    .map((line) => line.replaceAll("_", "").toLowerCase());
  assert.deepEqual(ours.sort(), readFileSync("layouts.txt", "utf8").trim().split("\n").sort());
});

test("errors carry the message", () => {
  assert.throws(() => new World({ capacity: -1 }), { status: Status.ErrorArgument, message: /capacity/ });
  assert.throws(() => new World({ threads: 2 }), { name: "ThrongError", message: /thread/ });
  assert.throws(() => world.agentSpawn(spawn, [NaN, 0, 0]), { name: "ThrongError", message: /position/ });
});

test("a stale id is refused", () => {
  world.agentDespawn(idAt(agents, 0));
  assert.equal(world.agentAlive(idAt(agents, 0)), false);
  assert.throws(() => world.agentDespawn(idAt(agents, 0)), { status: Status.ErrorStaleId });
  assert.throws(() => world.agentsRead(AgentField.Yaw, agents), { status: Status.ErrorStaleId });
});

test("wrong arrays and members are refused", () => {
  const before = world.hash();
  assert.throws(() => world.agentsSpawn(spawn, new Float32Array(4)), RangeError);
  assert.throws(() => world.agentsSpawn(spawn, new Float64Array(3)), TypeError);
  assert.throws(() => world.agentsSpawn(spawn, [[1, 2]]), RangeError);
  assert.throws(() => world.agentsRelocate(agents, new Float32Array(12), 1), RangeError);
  assert.throws(() => world.agentsWrite(AgentField.Yaw, agents, [1, 2]), RangeError);
  assert.throws(() => world.agentsRead(AgentField.Position, null, new Float32Array(14)), RangeError);
  assert.throws(() => world.agentsRead(AgentField.Position, null, new Int32Array(15)), TypeError);
  assert.throws(() => world.addTileGrid({ columns: 3, rows: 2 }, new Uint8Array(5)), RangeError);
  assert.throws(() => world.addTileGrid({}, new Uint8Array(0)), Error);
  assert.throws(() => world.addCollider({ vertices: 64 }), TypeError);
  assert.throws(() => world.archetypeCreate({ movement: { maxSped: [1, 2] } }), /def.movement has no member 'maxSped'/);
  assert.throws(() => world.archetypeCreate({ name: "x".repeat(64) }), RangeError);
  assert.throws(() => world.reserve(2 ** 32 + 1), RangeError);
  assert.throws(() => world.list(throng.Kind.Agent, 2 ** 31), { status: Status.ErrorMemory });
  assert.throws(() => world.restore(world), TypeError);
  assert.equal(world.hash(), before);
});

test("a disposed world takes its dependants with it", () => {
  world.addMesh(new Float32Array([-20, 0, -20, -20, 0, 20, 20, 0, 20, 20, 0, -20]), [0, 1, 2, 0, 2, 3]);
  world.bake();
  const [snapshot, surface, feed] = [world.snapshot(), world.surface(), new throng.Feed(world)];
  assert.throws(() => new throng.Field(surface), /of your own/);
  world.dispose();
  for (const call of [() => world.step(), () => surface.getInfo(), () => feed.write([0, 0, 0], 100)]) {
    assert.throws(call, throng.DisposedError);
  }
  world = new World();
  assert.throws(() => world.restore(snapshot), throng.DisposedError);
});

test("values go in and out", () => {
  const def = world.archetypeGet(world.archetypeCreate({ name: "züge" }));
  assert.equal(def.name, "züge");
  assert.deepEqual(world.archetypeGet(world.archetypeCreate({ ...def, name: "copy" })), { ...def, name: "copy" });
  world.agentWrite(AgentField.UserData, idAt(agents, 4), 2n ** 63n + 4n);
  world.agentsWrite(AgentField.HoldPosition, agents, [false, true, false, false, true]);
  assert.equal(world.agentRead(AgentField.UserData, idAt(agents, 4)), 2n ** 63n + 4n);
  assert.deepEqual(world.agentsRead(AgentField.HoldPosition, agents), new Int32Array([0, 1, 0, 0, 1]));
  world.agentSetSpeedMultiplier(idAt(agents, 4), 2);
  assert.equal(world.agentGetSpeedMultiplier(idAt(agents, 4)), 2);
  assert.equal(world.agentGetUserData(idAt(agents, 4)), 2n ** 63n + 4n);
  assert.equal(world.agentGetHoldPosition(idAt(agents, 4)), true);
  assert.deepEqual(throng.quatOfYaw(0), { x: 0, y: 0, z: 0, w: 1 });
  world.addCollider();
  world.targetCreate();
  assert.match(world.check().join(), /no baked surface/);
});

test("defaults are in the world's units", () => {
  const other = new World({ unitsPerMetre: 100 });
  const agent = other.agentSpawn({ archetype: other.archetypeCreate() }, [0, 0, 0]);
  const ratio = other.agentRead(AgentField.Radius, agent) / world.agentRead(AgentField.Radius, idAt(agents, 0));
  assert.equal(Math.round(ratio), 100);
});

test("queries, events, saves and snapshots", () => {
  const hits = world.query({ kind: throng.QueryKind.Sphere, radius: 3 });
  assert.deepEqual(
    hits.map((hit) => hit.what.index),
    [agents[0], agents[2]],
  );
  const [snapshot, saved, then] = [world.snapshot(), world.save(), world.hash()];
  world.snapshotInto(snapshot);
  world.agentDamage(idAt(agents, 3), { damage: { amount: 1e6 } });
  world.step();
  assert.deepEqual(
    world.events().deaths.map((death) => death.agent),
    [idAt(agents, 3)],
  );
  world.restore(snapshot);
  const other = new World({ capacity: 500_000 }); // It grows the module's memory.
  other.load(saved);
  assert.deepEqual([world.hash(), other.hash()], [then, then]);
});

test("routes without a world", () => {
  const level = new throng.Level();
  level.addHeightfield(new Float32Array(21 * 11), 21, 11, { spacing: 1 });
  const field = new throng.Field(level.bake());
  level.dispose();
  field.build([18, 0, 5]);
  const { points, route } = field.route([2, 0, 5]);
  assert.equal(points.length, 3 * route.pointCount);
  assert.equal(Math.round(route.length), 16);
});
