#include "support/scene.h"

#include "base/compiler.h"
#include "support/dice.h"

enum { SIDE = 128, LARGEST_GROUP = 3000 };
enum { RUNNER, PRISONER, DESTINATION, DECOY };
enum { WALKER = 1, HOUND, BOSS, RAT, ARCHER, DUELLIST, PILLAR };

// Four quarters with doors between them, a sealed cell, a patch of mud and scattered posts.
static uint8_t tile_at(int x, int z)
{
    bool door = (x % 32 >= 14 && x % 32 < 18) || (z % 32 >= 15 && z % 32 < 17);
    bool in_cell = x >= 100 && x <= 108 && z >= 20 && z <= 28;
    if ((x == 64 || z == 64) && !door) return THRONG_TILE_SOLID;
    if (in_cell && (x == 100 || x == 108 || z == 20 || z == 28)) return THRONG_TILE_SOLID;
    if (x % 13 == 5 && z % 11 == 7) return THRONG_TILE_SOLID;
    return x > 40 && x < 50 && z > 30 && z < 50 ? 4 : THRONG_TILE_OPEN;
}

static throng_status add_level(scene *scene, int unused)
{
    (void)unused;
    uint8_t tiles[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) tiles[i] = tile_at(i % SIDE, i / SIDE);
    throng_tile_grid_def def = throng_default_tile_grid_def(SIDE, SIDE);
    return throng_world_add_tile_grid(scene->world, &def, tiles, NULL);
}

static throng_status bake(scene *scene, int wall_clearance)
{
    throng_bake_def def = throng_default_bake_def();
    def.cell_size = 1;
    def.wall_clearance_distance = (float)wall_clearance;
    return throng_world_bake(scene->world, &def);
}

static throng_archetype_def archetype_def(int kind)
{
    throng_archetype_def def = throng_default_archetype_def();
    throng_behaviour_profile *behaviour = &def.behaviour;
    def.movement.max_speed = (throng_range){2.5f, 4.5f};
    def.target_mask = 1;
    switch (kind) {
    case HOUND:
        def.radius = 0.3f;
        def.movement.max_speed = (throng_range){6, 9};
        def.movement.orientation = THRONG_FACE_VELOCITY;
        behaviour->group_pull.enabled = behaviour->catch_up.enabled = true;
        behaviour->awareness.sight_distance = 25;
        behaviour->awareness.walls_block_sight = behaviour->awareness.follow_crowd = true;
        behaviour->awareness.sight_cone_deg = 200;
        behaviour->awareness.spread_radius = 2;
        behaviour->stance.leash = 20;
        break;
    case BOSS:
        def.radius = 1.8f;
        def.mass = 200;
        break;
    case RAT:
        def.radius = 0.12f;
        def.mass = 0.1f;
        def.layer = 1;
        def.collision_mask = ~(1u << 2);
        def.target_mask = 0;
        break;
    case ARCHER:
        def.layer = 2;
        def.movement.orientation = THRONG_FACE_GOAL;
        behaviour->retreat.enabled = behaviour->orbit.enabled = true;
        break;
    case DUELLIST:
        behaviour->approach.turn_taking.enabled = true;
        behaviour->approach.turn_taking.cycle_time = 0.5f;
        behaviour->approach.trail = 0.2f;
        break;
    case PILLAR: def.immovable = true; break;
    default: break;
    }
    return def;
}

static throng_status add_archetype(scene *scene, int kind)
{
    throng_archetype_def def = archetype_def(kind);
    return throng_archetype_create(scene->world, &def, NULL);
}

static throng_status grow_archetype(scene *scene, int kind)
{
    throng_archetype_def def = archetype_def(kind);
    def.radius *= 1.5f;
    return throng_archetype_set(scene->world, (throng_archetype_id){(uint32_t)kind}, &def);
}

static throng_status add_target(scene *scene, int which)
{
    static const throng_vec3 positions[SCENE_TARGETS] = {{56, 0, 40}, {104, 0, 24}, {24, 0, 90}, {28, 0, 24}};
    throng_target_def def = throng_default_target_def();
    def.position = positions[which];
    def.destination = which == DESTINATION;
    def.layer = which == DESTINATION || which == PRISONER;
    return throng_target_create(scene->world, &def, &scene->targets[which]);
}

static throng_status remove_target(scene *scene, int which)
{
    return throng_target_destroy(scene->world, scene->targets[which]);
}

static const struct group {
    uint32_t archetype;
    int32_t count;
    float x, z, half_side;
    int target; // or -1
} groups[] = {
    {WALKER, SCENE_MARKED, 70, 48, 4, -1}, // the marked, at a door
    {WALKER, 300, 28, 24, 7.5f, DECOY},    // a jam
    {WALKER, 300, 96, 96, 30, -1},         // far away
    {WALKER, 100, 24, 90, 5, DESTINATION},
    {WALKER, 40, 96, 24, 3, PRISONER},
    {WALKER, 80, 50, 55, 0, -1}, // a pile on one point
    {HOUND, 120, 64, 48, 20, -1},
    {BOSS, 4, 45, 45, 12, -1},
    {RAT, 100, 52, 44, 8, -1},
    {ARCHER, 40, 56, 40, 7, -1},
    {DUELLIST, 30, 56, 42, 4, -1},
    {PILLAR, 10, 54, 48, 6, -1},
    {WALKER, LARGEST_GROUP, 32, 96, 30, -1},
    {HOUND, LARGEST_GROUP, 96, 32, 30, -1},
    {RAT, LARGEST_GROUP, 64, 64, 60, -1},
    {WALKER, LARGEST_GROUP, 96, 96, 30, -1},
};

static throng_status spawn(scene *scene, int index)
{
    const struct group *group = &groups[index];
    int32_t count = index == 0 ? group->count : (group->count + scene->thinning - 1) / scene->thinning;
    throng_vec3 positions[LARGEST_GROUP];
    dice dice = (uint64_t)index << 32;
    // Whole sixteenths of a metre, so that the caller's floating-point mode cannot change them.
    int32_t span = (int32_t)(group->half_side * 32) + 1;
    for (int32_t i = 0; i < count; i++) {
        positions[i].x = group->x - group->half_side + (float)roll_below(&dice, span) / 16;
        positions[i].y = 0;
        positions[i].z = group->z - group->half_side + (float)roll_below(&dice, span) / 16;
    }
    throng_spawn_def def = throng_default_spawn_def((throng_archetype_id){group->archetype});
    def.snap_distance = 10;
    def.yaw = (float)index;
    if (group->target >= 0) def.target = scene->targets[group->target];
    return throng_agents_spawn(scene->world, &def, positions, sizeof *positions, count,
                               index == 0 ? scene->marked : NULL, sizeof *scene->marked, NULL);
}

static throng_status set_settings(scene *scene, int iterations)
{
    throng_settings settings = throng_default_settings();
    settings.events.arrivals = settings.readout.enabled = true;
    settings.body_blocking.iterations = iterations;
    settings.stacking.enabled = settings.navigation.congestion_reroute = iterations > 1;
    settings.navigation.congestion_bias = iterations > 1 ? 1 : 0;
    settings.navigation.congestion_interval = 0.05f;
    return throng_world_set_settings(scene->world, &settings);
}

// Writes to a tenth of the marked agents, a different tenth for each field.
static throng_status write_field(scene *scene, int field)
{
    const float multiplier = 0.25f;
    const throng_bool hold = true;
    const throng_vec3 velocity = {-20, 0, 7};
    const throng_vec2 steering = {0.5f, -1};
    const void *value = field == THRONG_AGENT_SPEED_MULTIPLIER  ? (const void *)&multiplier
                        : field == THRONG_AGENT_HOLD_POSITION   ? (const void *)&hold
                        : field == THRONG_AGENT_VELOCITY        ? (const void *)&velocity
                        : field == THRONG_AGENT_TARGET_OVERRIDE ? (const void *)&scene->targets[DESTINATION]
                                                                : (const void *)&steering;
    return throng_agents_write(scene->world, scene->marked + field % 10, 10 * sizeof *scene->marked, SCENE_MARKED / 10,
                               field, value, 0);
}

static throng_status relocate(scene *scene, int count)
{
    return throng_agents_relocate(scene->world, scene->marked, sizeof *scene->marked, count,
                                  &(throng_vec3){64.5f, 0, 70}, 0, 3);
}

static throng_status despawn(scene *scene, int count)
{
    return throng_agents_despawn(scene->world, scene->marked, 2 * sizeof *scene->marked, count);
}

static throng_status place_camera(scene *scene, int x)
{
    return throng_world_set_points_of_interest(scene->world, &(throng_vec3){(float)x, 2, 120}, 0, 1);
}

static throng_status reserve(scene *scene, int extra)
{
    return throng_world_reserve(scene->world, SCENE_CAPACITY + extra / scene->thinning);
}

// A ramp, a boulder and a gate, which make the level one of meshes at the next bake.
static throng_status add_collider(scene *scene, int shape)
{
    throng_collider_def def = throng_default_collider_def(shape);
    def.position = (throng_vec3){26 + 3 * (float)shape, 0.25f, 22};
    def.half_extents = (throng_vec3){0.25f, 2, 3};
    def.radius = 1;
    static const throng_vec3 vertices[] = {{20, -0.25f, 14}, {20, -0.25f, 22}, {26, 1.5f, 18}};
    static const uint32_t indices[] = {0, 1, 2};
    if (shape == THRONG_SHAPE_MESH) {
        def.vertices = vertices;
        def.vertex_count = 3;
        def.indices = indices;
        def.triangle_count = 1;
    }
    return throng_world_add_collider(scene->world, &def, shape == THRONG_SHAPE_BOX ? &scene->gate : NULL);
}

static throng_status move_gate(scene *scene, int sixteenths)
{
    return throng_world_move_collider(scene->world, scene->gate, (throng_vec3){26 + (float)sixteenths / 16, 0.25f, 22},
                                      (throng_quat){0, (float)sixteenths / 64, 0, 1});
}

static throng_status add_modifier(scene *scene, int route)
{
    throng_modifier_def def = throng_default_modifier_def();
    def.route = route;
    def.shape = route == THRONG_ROUTE_COSTLY ? THRONG_MODIFIER_DISC : THRONG_MODIFIER_BOX;
    def.blocks_agents = route != THRONG_ROUTE_COSTLY;
    if (route == THRONG_ROUTE_BLOCKED)
        def.collider = scene->gate;
    else
        def.position = (throng_vec3){60 + 2 * (float)route, 0, 48};
    return throng_modifier_create(scene->world, &def, NULL);
}

static throng_status rebake(scene *scene, int side)
{
    return throng_world_rebake(scene->world, (throng_vec3){20, 0, 20},
                               (throng_vec3){20 + (float)side, 0, 20 + (float)side});
}

static const struct cue {
    uint64_t step;
    throng_status (*act)(scene *scene, int argument);
    int first, last; // it is called once with each argument
} cues[] = {
    {0, add_level, 0, 0},
    {0, bake, 3, 3},
    {0, set_settings, 1, 1},
    {0, add_archetype, WALKER, PILLAR},
    {0, add_target, RUNNER, DECOY},
    {0, spawn, 0, 10},
    {20, spawn, 11, 11},
    {30, write_field, THRONG_AGENT_VELOCITY, THRONG_AGENT_VELOCITY},
    {40, write_field, THRONG_AGENT_TARGET_OVERRIDE, THRONG_AGENT_EXTERNAL_STEERING},
    {60, place_camera, 120, 120},
    {80, relocate, 9, 9},
    {100, despawn, 20, 20},
    {110, add_collider, THRONG_SHAPE_BOX, THRONG_SHAPE_MESH},
    {115, add_modifier, THRONG_ROUTE_BLOCKED, THRONG_ROUTE_FREE},
    {120, move_gate, 5, 5},
    {121, move_gate, 12, 12},
    {165, grow_archetype, HOUND, HOUND},
    {170, remove_target, DECOY, DECOY},
    {175, bake, 2, 2},
    {180, move_gate, 20, 20},
    {181, rebake, 10, 10},
    {190, set_settings, 3, 3},
    {195, reserve, 4 * LARGEST_GROUP, 4 * LARGEST_GROUP},
    {195, spawn, 12, 15},
    {197, set_settings, 1, 1},
};

throng_status scene_continue(scene *scene)
{
    uint64_t step = throng_world_step_count(scene->world);
    int32_t skipped = scene->next_cue;
    for (const struct cue *cue = cues; cue < cues + COUNT_OF(cues) && cue->step <= step; cue++) {
        if (cue->first + skipped <= cue->last) {
            throng_status status = cue->act(scene, cue->first + skipped);
            scene->next_cue += status == THRONG_OK;
            return status;
        }
        skipped -= cue->last - cue->first + 1;
    }
    scene->prey_has_moved = !scene->prey_has_moved;
    if (!scene->prey_has_moved) return throng_world_step(scene->world);
    return throng_target_set_position(scene->world, scene->targets[RUNNER],
                                      (throng_vec3){56, 0, 40 + (float)step / 32});
}
