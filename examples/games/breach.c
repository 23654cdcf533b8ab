// A shooter in three dimensions. A horde piles over the wall that shelters the player, bats fly over it and dive, and
// the horde pours down the far side.
#include "common.h"

enum { CLIMBERS = 300, BATS = 20, CLIMBER_TAG = 1, BAT_TAG = 2, SECONDS = 45 };
#define WALL_HEIGHT 4.0f

static throng_error error;

static void add_box(throng_world *world, throng_vec3 centre, throng_vec3 half_extents)
{
    throng_collider_def box = throng_default_collider_def(THRONG_SHAPE_BOX);
    box.position = centre;
    box.half_extents = half_extents;
    MUST(world, throng_world_add_collider(world, &box, NULL));
}

// Spawns agents in ranks of ten, backward from a point.
static void spawn_ranks(throng_world *world, throng_archetype_id archetype, throng_vec3 front, int count)
{
    throng_spawn_def spawn = throng_default_spawn_def(archetype);
    for (int i = 0; i < count; i++) {
        int rank = i / 10, file = i % 10;
        throng_vec3 at = {front.x - (float)rank, front.y, front.z + (float)file - 4.5f};
        MUST(world, throng_agent_spawn(world, &spawn, at, NULL));
    }
}

static throng_world *start(void)
{
    throng_world_def def = throng_default_world_def();
    def.capacity = CLIMBERS + BATS;
    throng_world *world;
    must(throng_world_create(&def, &world, &error), &error);

    throng_archetype_def climber = throng_default_archetype_def();
    climber.attack.swing.enabled = true;
    throng_archetype_def bat = climber;
    climber.climbing.enabled = true;
    climber.attack.swing.damage.tag = CLIMBER_TAG;
    bat.flying = true;
    bat.height = 0.6f;
    bat.flight.hover_height = (throng_range){2.5f, 3.5f};
    bat.flight.ceiling = WALL_HEIGHT + 1;
    bat.attack.swing.damage.tag = BAT_TAG;
    throng_archetype_id climbers, bats;
    MUST(world, throng_archetype_create(world, &climber, &climbers));
    MUST(world, throng_archetype_create(world, &bat, &bats));

    add_box(world, (throng_vec3){0, -0.5f, 0}, (throng_vec3){45, 0.5f, 6});
    add_box(world, (throng_vec3){1, WALL_HEIGHT / 2, 0}, (throng_vec3){1, WALL_HEIGHT / 2, 6});
    throng_bake_def bake = throng_default_bake_def();
    bake.max_drop_height = WALL_HEIGHT + 1;
    MUST(world, throng_world_bake(world, &bake));

    throng_target_def player = throng_default_target_def();
    player.position.x = 35;
    MUST(world, throng_target_create(world, &player, NULL));
    spawn_ranks(world, climbers, (throng_vec3){-5, 0, 0}, CLIMBERS);
    spawn_ranks(world, bats, (throng_vec3){-20, 3, 0}, BATS);
    return world;
}

int main(void)
{
    throng_world *world = start();
    int32_t climber_hits = 0, bat_hits = 0, over = 0;
    for (int step = 0; step < SECONDS * STEPS_A_SECOND; step++) {
        MUST(world, throng_world_step(world));
        FOR_EVENTS(throng_damage_event, hit, throng_world_events(world)->damage)
            ++*(hit->tag == BAT_TAG ? &bat_hits : &climber_hits);
    }
    throng_vec3 feet[CLIMBERS + BATS];
    must(throng_agents_read(world, NULL, 0, CLIMBERS + BATS, THRONG_AGENT_POSITION, feet, sizeof *feet, &error),
         &error);
    for (int i = 0; i < CLIMBERS + BATS; i++) over += feet[i].x > 2;
    bool won = expect("agents over the wall", over, 0.7 * (CLIMBERS + BATS), CLIMBERS + BATS);
    won &= expect("hits by bats", bat_hits, 10, INFINITY);
    won &= expect("hits by climbers", climber_hits, 10, INFINITY);
    throng_world_destroy(world);
    return won ? EXIT_SUCCESS : EXIT_FAILURE;
}
