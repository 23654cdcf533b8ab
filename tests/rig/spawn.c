// Agents for a rig, singly and in formations.
#include "rig/rig.h"

#define LATTICE 1.2

throng_spawn_def rig_kind(rig *rig, const throng_archetype_def *def, throng_target_id target)
{
    throng_archetype_id archetype = {0};
    rig_must(rig, throng_archetype_create(rig->world, def, &archetype));
    throng_spawn_def spawn = throng_default_spawn_def(archetype);
    spawn.target = target;
    return spawn;
}

throng_spawn_def rig_people(rig *rig, throng_target_id target)
{
    throng_archetype_def def = throng_default_archetype_def();
    return rig_kind(rig, &def, target);
}

static group spawn_points(rig *rig, throng_spawn_def def, const point *points, int count)
{
    group spawned = {rig->count, count};
    rig_must(rig, throng_world_reserve(rig->world, rig->count + count));
    rig->agents = realloc(rig->agents, (size_t)(rig->count + count + 1) * sizeof(watched));
    if (!rig->agents) abort();
    for (int i = 0; i < count; i++) {
        watched *agent = &rig->agents[rig->count];
        *agent = (watched){0};
        def.user_data = (uint64_t)rig->count++;
        throng_vec3 at = frame_to_world(&rig->frame, points[i]);
        at.y = rig->height;
        rig_must(rig, throng_agent_spawn(rig->world, &def, at, &agent->id));
    }
    rig_look(rig);
    for (int i = spawned.first; i < rig->count; i++) {
        rig->agents[i].mark = rig->agents[i].at;
        rig->agents[i].strayed = 0;
    }
    return spawned;
}

int rig_spawn(rig *rig, throng_spawn_def def, point at) { return spawn_points(rig, def, &at, 1).first; }

// Knuth's MMIX generator.
static double draw_jitter(rig *rig)
{
    rig->random = rig->random * 6364136223846793005u + 1442695040888963407u;
    return ((double)(rig->random >> 32) / 0x1p31 - 1) * rig->jitter;
}

// Frees the offsets.
static group spawn_formation(rig *rig, throng_spawn_def def, point centre, point *offsets, int count)
{
    for (int i = 0; i < count; i++) {
        offsets[i].x += centre.x + draw_jitter(rig);
        offsets[i].z += centre.z + draw_jitter(rig);
    }
    group spawned = spawn_points(rig, def, offsets, count);
    free(offsets);
    return spawned;
}

group rig_spawn_block(rig *rig, throng_spawn_def def, point centre, int count, int abreast, double spacing)
{
    point *offsets = allocate(count, sizeof *offsets);
    int ranks = (count + abreast - 1) / abreast;
    for (int i = 0; i < count; i++) {
        int rank = i / abreast, file = i % abreast;
        offsets[i] = (point){(rank - (ranks - 1) / 2.0) * spacing, (file - (abreast - 1) / 2.0) * spacing};
    }
    return spawn_formation(rig, def, centre, offsets, count);
}

group rig_spawn_square(rig *rig, throng_spawn_def def, point centre, int count)
{
    return rig_spawn_block(rig, def, centre, count, (int)ceil(sqrt(count)), LATTICE);
}

static int compare_nearness(const void *left, const void *right)
{
    const point *a = left, *b = right;
    double order = point_dot(*a, *a) - point_dot(*b, *b);
    if (order == 0) order = a->z != b->z ? a->z - b->z : a->x - b->x;
    return (order > 0) - (order < 0);
}

group rig_spawn_ring(rig *rig, throng_spawn_def def, point centre, int count, double hole_radius)
{
    int reach = (int)(hole_radius / LATTICE + sqrt(count)) + 2, found = 0;
    point *offsets = allocate((2 * reach + 1) * (2 * reach + 1), sizeof *offsets);
    for (int row = -reach; row <= reach; row++) {
        for (int column = -reach; column <= reach; column++) {
            point at = {(column + (row % 2 ? 0.5 : 0)) * LATTICE, row * LATTICE * sqrt(0.75)};
            if (point_length(at) >= hole_radius) offsets[found++] = at;
        }
    }
    qsort(offsets, (size_t)found, sizeof *offsets, compare_nearness);
    return spawn_formation(rig, def, centre, offsets, count);
}

group rig_spawn_pile(rig *rig, throng_spawn_def def, point at, int count)
{
    point *points = allocate(count, sizeof *points);
    for (int i = 0; i < count; i++) points[i] = at;
    group spawned = spawn_points(rig, def, points, count);
    free(points);
    return spawned;
}
