// A horde chases the pointer between some blocks, and a click blasts it. ?agents=N sets its size.
import * as THREE from "three";
import { NO_OFFSET, Transform, World, load } from "throng";

const count = Number(new URLSearchParams(location.search).get("agents") ?? 10_000);
const BLOCKS = [-36, -12, 12, 36].flatMap((x) => [-16, 16].map((z) => ({ x, y: 1.5, z })));
const BLOCK = { x: 6, y: 1.5, z: 3 }; // half of each side

await load();
export const world = new World({ capacity: count });
for (const position of BLOCKS) world.addCollider({ position, halfExtents: BLOCK });
const zombie = world.archetypeCreate({ movement: { maxSpeed: [4, 7] } });
world.bake();
const prey = world.targetCreate();

// A spiral, with 1.5 square metres for each, that leaves the blocks bare.
const starts = [];
for (let i = 0; starts.length < count; i++) {
  const [radius, angle] = [Math.sqrt((1.5 * i) / Math.PI), 2.39996 * i];
  const [x, z] = [radius * Math.cos(angle), radius * Math.sin(angle)];
  const covers = (block) => Math.abs(x - block.x) < BLOCK.x + 1 && Math.abs(z - block.z) < BLOCK.z + 1;
  if (!BLOCKS.some(covers)) starts.push([x, 0, z]);
}
world.agentsSpawn({ archetype: zombie }, starts);

const scene = new THREE.Scene();
scene.background = new THREE.Color(0x232a33);
const sun = new THREE.DirectionalLight(0xffffff, 2);
sun.position.set(1, 3, 2);
scene.add(sun, new THREE.HemisphereLight(0xffffff, 0x202020));

const paint = (color) => new THREE.MeshLambertMaterial({ color });
for (const position of BLOCKS) {
  const block = new THREE.Mesh(new THREE.BoxGeometry(2 * BLOCK.x, 2 * BLOCK.y, 2 * BLOCK.z), paint(0x8792a2));
  block.position.copy(position);
  scene.add(block);
}
export const marker = new THREE.Mesh(new THREE.SphereGeometry(1.2).translate(0, 3, 0), paint(0xff5a4d));
const horde = new THREE.InstancedMesh(
  new THREE.BoxGeometry(0.6, 1.7, 0.4).translate(0, 0.85, 0),
  paint(0x7fc45a),
  count,
);
horde.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
horde.frustumCulled = false;
scene.add(marker, horde);

// An instance is a matrix and nothing else, which is how three.js holds them.
const matrices = { stride: 64, transform: Transform.Transform4x4 };
for (const part of ["id", "archetype", "animation", "phase", "flash"]) matrices[`${part}Offset`] = NO_OFFSET;

const renderer = new THREE.WebGLRenderer({ antialias: true });
const camera = new THREE.PerspectiveCamera(45, 1, 1, 1000);
camera.position.set(0, 85, 75);
camera.lookAt(0, 0, 4);
document.body.append(renderer.domElement);

function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}

const ground = new THREE.Plane(new THREE.Vector3(0, 1, 0));
const pointer = new THREE.Raycaster();
function follow({ clientX, clientY }) {
  pointer.setFromCamera({ x: (2 * clientX) / innerWidth - 1, y: 1 - (2 * clientY) / innerHeight }, camera);
  if (pointer.ray.intersectPlane(ground, marker.position)) world.targetSetPosition(prey, marker.position);
}

resize();
addEventListener("resize", resize);
addEventListener("pointermove", follow);
addEventListener("pointerdown", (event) => {
  follow(event);
  world.blast({ position: marker.position, radius: 10, damage: { amount: 1000 } });
});

const status = document.getElementById("status");
let before;
renderer.setAnimationLoop((now) => {
  const start = performance.now();
  world.advance((now - (before ?? now)) / 1000);
  before = now;
  horde.count = Math.min(count, world.writeInstances(matrices, horde.instanceMatrix.array));
  horde.instanceMatrix.needsUpdate = true;
  const cost = `${(performance.now() - start).toFixed(1)} ms a frame`;
  status.textContent = `${world.agentCount().toLocaleString("en")} agents, ${cost}. Move to lead them; click to blast.`;
  renderer.render(scene, camera);
});
