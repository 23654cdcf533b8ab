"""Sends a crowd through two doors, and plots its trails and how many are through.

Usage: python3 plot.py [PICTURE]
"""

import sys

import matplotlib.pyplot as plt
import numpy as np
import throng

COUNT, WALL, SECONDS = 400, 30, 40

tiles = np.full((30, 60), throng.TILE_OPEN, np.uint8)
tiles[:, WALL] = throng.TILE_SOLID
tiles[6:8, WALL] = tiles[20:24, WALL] = throng.TILE_OPEN

with throng.World(throng.WorldDef(capacity=COUNT)) as world:
    walker = world.archetype_create(throng.ArchetypeDef())
    world.add_tile_grid(throng.TileGridDef(columns=60, rows=30), tiles)
    world.bake(throng.BakeDef())
    world.target_create(throng.TargetDef(position=(48, 0, 15)))
    starts = np.random.default_rng(1).uniform((1, 0, 1), (20, 0, 29), (COUNT, 3))
    agents, _ = world.agents_spawn(throng.SpawnDef(archetype=walker), starts)

    trails = np.empty((SECONDS * 10, COUNT, 3), np.float32)
    for positions in trails:
        for _ in range(6):
            world.step()
        world.agents_read(throng.AgentField.POSITION, agents, out=positions)

figure, (plan, chart) = plt.subplots(1, 2, figsize=(11, 3.8), width_ratios=(2, 1), layout="constrained")
plan.imshow(tiles, cmap="gray", origin="lower", extent=(0, 60, 0, 30))
plan.plot(trails[:, :, 0], trails[:, :, 2], color="tab:blue", linewidth=0.3, alpha=0.3)
plan.scatter(trails[-1, :, 0], trails[-1, :, 2], s=6, color="tab:red", zorder=3)
plan.set(xlabel="X (m)", ylabel="Z (m)")
through = (trails[:, :, 0] > WALL + 1).sum(axis=1)
chart.plot(np.arange(len(trails)) / 10, through)
chart.set(xlabel="Time (s)", ylabel="Agents through the doors")
figure.savefig(sys.argv[1] if len(sys.argv) > 1 else "run.png")
print(f"{through[-1]} of {COUNT} agents are through.")
