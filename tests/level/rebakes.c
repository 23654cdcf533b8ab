// Local changes against the oracle of a whole bake: after any edits of colliders, tiles and modifiers, with or without
// snapshots and failed allocations, a surface and its variants are what a new world would bake.
#include "nav/modifiers/footprints.h"
#include "nav/surface/variants.h"
#include "support/allocator.h"
#include "support/dice.h"
#include "support/fixture.h"

enum { GRID_SIDE = 70, MAX_ITEMS = 16 };
#define SLAB_HALF 12.0f
#define TALL 2.6f

// What a level is made of, from which it can be made again.
typedef struct level {
    bool is_grid;
    uint8_t tiles[GRID_SIDE][GRID_SIDE];
    throng_collider_def boxes[MAX_ITEMS];
    throng_modifier_def modifiers[MAX_ITEMS];
    throng_collider_id ground, box_ids[MAX_ITEMS]; // null for a box that is not there
    throng_modifier_id modifier_ids[MAX_ITEMS];
} level;

static throng_world *build_world(level *level, ledger *ledger)
{
    throng_world_def world_def = small_world_def(4);
    if (ledger) world_def.allocator = ledger_allocator(ledger);
    throng_world *world = world_from(world_def);
    throng_archetype_def tall = throng_default_archetype_def();
    tall.height = TALL;
    assert_ok(throng_archetype_create(world, &tall, NULL));
    throng_tile_grid_def grid = throng_default_tile_grid_def(GRID_SIDE, GRID_SIDE);
    throng_collider_def slab = throng_default_collider_def(THRONG_SHAPE_BOX);
    slab.position.y = -0.5f;
    slab.half_extents = (throng_vec3){SLAB_HALF, 0.5f, SLAB_HALF};
    assert_ok(level->is_grid ? throng_world_add_tile_grid(world, &grid, level->tiles[0], &level->ground)
                             : throng_world_add_collider(world, &slab, &level->ground));
    for (int i = 0; i < MAX_ITEMS; i++) {
        if (level->box_ids[i].generation)
            assert_ok(throng_world_add_collider(world, &level->boxes[i], &level->box_ids[i]));
        if (level->modifier_ids[i].generation)
            assert_ok(throng_modifier_create(world, &level->modifiers[i], &level->modifier_ids[i]));
    }
    throng_bake_def bake = throng_default_bake_def();
    assert_ok(throng_world_bake(world, &bake));
    return world;
}

static void assert_same_block(const shared_block *a, const shared_block *b)
{
    assert_int_equal(a->size, b->size);
    assert_memory_equal(a + 1, b + 1, a->size - sizeof *a);
}

static void assert_same_surface(const surface *a, const surface *b)
{
    assert_int_equal(a->tile_count, b->tile_count);
    assert_int_equal(a->layer_count, b->layer_count);
    assert_memory_equal(a->tiles, b->tiles, (size_t)a->tile_count * sizeof(tile));
    for (int32_t i = 0; i < a->tile_count; i++) assert_same_block(&a->layouts[i]->block, &b->layouts[i]->block);
    for (int32_t i = 0; i < a->layer_count; i++) assert_same_block(&a->layers[i]->block, &b->layers[i]->block);
    assert_memory_equal(a->free_radii, b->free_radii, (size_t)a->layer_count * WINDOW_CELLS);
    assert_int_equal(a->modified_layer_count, b->modified_layer_count);
    assert_int_equal(a->index.walkable_cells, b->index.walkable_cells);
    assert_int_equal(a->index.min_clearance, b->index.min_clearance);
}

static void assert_as_baked(const throng_world *world, level level)
{
    throng_world *oracle = build_world(&level, NULL);
    const surface *edited = throng_world_surface(world), *baked = throng_world_surface(oracle);
    assert_same_surface(edited, baked);
    assert_same_surface(thg_surface_for_body(edited, 0.4f, TALL), thg_surface_for_body(baked, 0.4f, TALL));
    assert_int_equal(edited->index.hash, baked->index.hash);
    assert_int_equal(thg_surface_numbering(edited)->island_count, thg_surface_numbering(baked)->island_count);
    assert_memory_equal(thg_surface_numbering(edited)->island_of_region, thg_surface_numbering(baked)->island_of_region,
                        (size_t)baked->index.region_count * sizeof(int32_t));
    throng_world_destroy(oracle);
}

static throng_vec3 roll_place(const level *level, dice *dice)
{
    float low = level->is_grid ? 0 : 3 - SLAB_HALF, high = level->is_grid ? GRID_SIDE : SLAB_HALF - 3,
          x = roll_between(dice, low, high);
    return (throng_vec3){x, 0, roll_between(dice, low, high)};
}

static void edit_modifier(throng_world *world, level *level, dice *dice)
{
    int32_t i = roll_below(dice, MAX_ITEMS);
    throng_modifier_id *id = &level->modifier_ids[i];
    if (id->generation && roll_below(dice, 2)) {
        assert_ok(throng_modifier_destroy(world, *id));
        *id = (throng_modifier_id){0};
        return;
    }
    throng_modifier_def *def = &level->modifiers[i];
    *def = throng_default_modifier_def();
    def->position = roll_place(level, dice);
    def->yaw = roll_between(dice, 0, 6);
    def->move_threshold = 0;
    def->route = roll_below(dice, 3) ? THRONG_ROUTE_BLOCKED : THRONG_ROUTE_COSTLY;
    assert_ok(id->generation ? throng_modifier_set(world, *id, def) : throng_modifier_create(world, def, id));
}

// Changes a block of tiles, or adds or removes a box that may be a wall, a deck or a beam. Returns where.
static bounds edit_ground(throng_world *world, level *level, dice *dice)
{
    if (level->is_grid) {
        int32_t side = 1 + roll_below(dice, 2) * roll_below(dice, 30), x = roll_below(dice, GRID_SIDE - side + 1);
        int32_t z = roll_below(dice, GRID_SIDE - side + 1);
        uint8_t cost = (uint8_t)roll_below(dice, 3);
        for (int32_t row = z; row < z + side; row++) {
            memset(&level->tiles[row][x], cost, (size_t)side);
            assert_ok(throng_world_set_tiles(world, level->ground, x, row, side, 1, &level->tiles[row][x]));
        }
        return (bounds){{(float)x, 0, (float)z}, {(float)(x + side), 0, (float)(z + side)}};
    }
    int32_t i = roll_below(dice, MAX_ITEMS);
    throng_collider_def *def = &level->boxes[i];
    if (level->box_ids[i].generation) {
        assert_ok(throng_world_remove_collider(world, level->box_ids[i]));
        level->box_ids[i] = (throng_collider_id){0};
    } else {
        *def = throng_default_collider_def(THRONG_SHAPE_BOX);
        def->position = roll_place(level, dice);
        def->position.y = roll_between(dice, 0, 3.5f);
        def->half_extents = (throng_vec3){roll_between(dice, 0.05f, 1.5f), 0.5f, 1.5f};
        def->rotation = throng_quat_of_yaw(roll_between(dice, 0, 6));
        assert_ok(throng_world_add_collider(world, def, &level->box_ids[i]));
    }
    return bounds_around(def->position, vec3_splat(2.2f));
}

// Rebakes with one allocation refused, which must change nothing, and then without.
static void rebake(throng_world *world, bounds region, ledger *ledger, int32_t refused)
{
    uint64_t hash = throng_world_hash(world);
    ledger->refused_request = ledger->requests + refused;
    throng_status status = throng_world_rebake(world, region.min, region.max);
    ledger->refused_request = 0;
    if (status != THRONG_OK) {
        assert_int_equal(status, THRONG_ERROR_MEMORY);
        assert_int_equal(throng_world_hash(world), hash);
        assert_ok(throng_world_rebake(world, region.min, region.max));
    }
    run_steps(world, 1);
}

static void edit_at_random(bool is_grid, dice dice)
{
    ledger ledger = {0};
    level level = {.is_grid = is_grid}, kept = level;
    memset(level.tiles, THRONG_TILE_OPEN, sizeof level.tiles);
    throng_world *world = build_world(&level, &ledger);
    add_prey(world, 1, 1);
    throng_snapshot *snapshot = NULL;
    for (int round = 0; round < 40; round++) {
        edit_modifier(world, &level, &dice);
        bounds region = edit_ground(world, &level, &dice);
        rebake(world, region, &ledger, 1 + roll_below(&dice, 60));
        assert_as_baked(world, level);
        if (round % 10 == 3) {
            assert_ok(throng_world_snapshot(world, &snapshot));
            kept = level;
        } else if (round % 10 == 6) {
            assert_ok(throng_world_restore(world, snapshot));
            run_steps(world, 1);
            assert_as_baked(world, level = kept);
        }
    }
    throng_snapshot_destroy(snapshot);
    throng_world_destroy(world);
    assert_int_equal(ledger.bytes_held, 0);
}

TEST(edits_of_a_tile_grid_give_what_a_whole_bake_would)
{
    for (uint64_t seed = 0; seed < 3; seed++) edit_at_random(true, seed << 16);
}

TEST(edits_of_boxes_give_what_a_whole_bake_would)
{
    for (uint64_t seed = 0; seed < 3; seed++) edit_at_random(false, seed << 16);
}

// The allocations that a rebake of one dug tile makes, on a map that is solid but for its first row.
static int64_t requests_to_dig(int32_t side)
{
    ledger ledger = {0};
    throng_world_def def = small_world_def(4);
    def.allocator = ledger_allocator(&ledger);
    throng_world *world = world_from(def);
    uint8_t *tiles = calloc((size_t)side, (size_t)side), open = THRONG_TILE_OPEN;
    memset(tiles, open, (size_t)side);
    throng_tile_grid_def grid = throng_default_tile_grid_def(side, side);
    throng_collider_id ground;
    throng_bake_def bake = throng_default_bake_def();
    assert_ok(throng_world_add_tile_grid(world, &grid, tiles, &ground));
    assert_ok(throng_world_bake(world, &bake));
    assert_ok(throng_world_set_tiles(world, ground, 35, 35, 1, 1, &open));
    const throng_surface *surface = throng_world_surface(world);
    int64_t before = ledger.requests;
    assert_ok(throng_world_rebake(world, (throng_vec3){35, 0, 35}, (throng_vec3){36, 0, 36}));
    assert_ptr_equal(throng_world_surface(world), surface);
    assert_int_equal(surface->index.walkable_cells, side + 1);
    int64_t requests = ledger.requests - before;
    throng_world_destroy(world);
    free(tiles);
    return requests;
}

TEST(digging_in_solid_rock_edits_the_surface_in_place) { assert_int_equal(requests_to_dig(100), requests_to_dig(400)); }

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_of_a_tile_grid_give_what_a_whole_bake_would),
        cmocka_unit_test(edits_of_boxes_give_what_a_whole_bake_would),
        cmocka_unit_test(digging_in_solid_rock_edits_the_surface_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
