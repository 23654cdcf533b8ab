// Makes the calls of main.gd through the C library, and prints the hash.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <throng/throng.h>

enum { SIDE = 20, COUNT = SIDE * SIDE };

static throng_world *world;

static void check(throng_status status)
{
    if (status == THRONG_OK) return;
    fprintf(stderr, "%s\n", throng_world_error(world)->message);
    exit(1);
}

static void add_box(throng_vec3 position, throng_vec3 half_extents)
{
    throng_collider_def box = throng_default_collider_def(THRONG_SHAPE_BOX);
    box.position = position;
    box.half_extents = half_extents;
    check(throng_world_add_collider(world, &box, NULL));
}

static void build_level(void)
{
    add_box((throng_vec3){0, -0.5f, 0}, (throng_vec3){30, 0.5f, 30});
    add_box((throng_vec3){0, 1, -4}, (throng_vec3){8, 1, 0.5f});
    // The addon keeps the last layer for moving obstacles.
    throng_bake_def bake = throng_default_bake_def();
    bake.walkable_mask = UINT32_MAX >> 1;
    check(throng_world_bake(world, &bake));
}

static void spawn_horde(throng_archetype_id archetype)
{
    throng_vec3 positions[COUNT];
    throng_agent_id agents[COUNT];
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++) positions[z * SIDE + x] = (throng_vec3){(float)(x - 10), 0, (float)z};
    throng_spawn_def spawn = throng_default_spawn_def(archetype);
    check(throng_agents_spawn(world, &spawn, positions, sizeof *positions, COUNT, agents, sizeof *agents, NULL));
    throng_order_def order = throng_default_order_def((throng_vec3){20, 0, 20});
    order.formation.shape = THRONG_FORMATION_WEDGE;
    check(throng_agents_order(world, agents, sizeof *agents, SIDE, &order, NULL));
}

int main(void)
{
    throng_world_def def = throng_default_world_def();
    def.capacity = COUNT;
    def.seed = 7;
    if (throng_world_create(&def, &world, NULL) != THRONG_OK) return 1;
    throng_target_def player_def = throng_default_target_def();
    snprintf(player_def.name, sizeof player_def.name, "Player");
    throng_target_id player;
    check(throng_target_create(world, &player_def, &player));
    throng_archetype_def person_def = throng_default_archetype_def();
    throng_archetype_id person;
    check(throng_archetype_create(world, &person_def, &person));
    build_level();
    spawn_horde(person);

    throng_blast_def blast = throng_default_blast_def((throng_vec3){0, 1, 5}, 4);
    blast.damage.amount = 150;
    blast.damage.knockback = 5;
    for (int step = 0; step < 120; step++) {
        if (step == 60) check(throng_world_blast(world, &blast));
        check(throng_target_set_position(world, player, (throng_vec3){(float)step / 32, 0, -8}));
        check(throng_world_step(world));
    }
    printf("hash %" PRIx64 " with %d agents\n", throng_world_hash(world), throng_agent_count(world));
    throng_world_destroy(world);
    return 0;
}
