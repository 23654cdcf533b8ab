"""horde.c in Python."""

import sys
import time

import numpy as np
import throng

count = int(sys.argv[2])
with throng.World(throng.WorldDef(capacity=count, seed=7, threads=1)) as world:
    zombie_def = throng.ArchetypeDef()
    zombie_def.movement.max_speed = throng.Range(2.5, 4)
    zombie = world.archetype_create(zombie_def)

    positions = np.zeros((count, 3), np.float32)
    positions[:, 2], positions[:, 0] = np.divmod(np.arange(count), 300)
    world.agents_spawn(throng.SpawnDef(archetype=zombie), positions)
    runner = world.target_create(throng.TargetDef())
    if sys.argv[1] == "walled":
        world.add_collider(throng.ColliderDef(position=(10, 1, -2), half_extents=(6, 1, 0.5)))
        world.bake(throng.BakeDef())
    simd = throng.simd_name(throng.Simd(world.get_stats().simd))

    for line in sys.stdin:
        start = time.process_time()
        for _ in range(int(line)):
            world.target_set_position(runner, (world.step_count() / 32, 0, -8))
            world.step()
            world.agents_read(throng.AgentField.POSITION, out=positions)
        seconds = time.process_time() - start
        print(f"{world.hash():016x}", int(float(positions[0, 0]) * 1000), simd, seconds, flush=True)
