// A 2D survivors-like, in pixels on the XY plane. The hero runs east over an endless map, which is loaded in chunks
// round an origin that follows.
#include "common.h"

enum {
    TILE = 32,
    CHUNK_TILES = 32,
    CHUNK = TILE * CHUNK_TILES,
    LOADED = 3,
    SECONDS = 50,
    BATS = 200,
    MOST_PICKED = 16
};
enum { BAT_LAYER = 0, GEM_LAYER = 1, BY_AURA = 1, BY_BLADE = 2 };
#define HERO_SPEED 120.0f // pixels a second

// Defaults in this world's pixels, where a throng_default_ function would give metres.
#define DEFAULT(world, name, def) must(throng_world_get_defaults(world, #name, &(def), sizeof(def), &error), &error)

typedef struct game {
    throng_world *world;
    throng_target_id hero;
    throng_vec3 at;
    throng_archetype_id gem;
    throng_collider_id chunks[LOADED]; // from west to east; the origin is the corner of the middle one
    uint32_t random;
    int32_t shifts, burnt, cut, gems, unloaded;
} game;

static throng_error error;

// Pillars, off the hero's road.
static throng_collider_id load_chunk(game *self, int place)
{
    uint8_t tiles[CHUNK_TILES][CHUNK_TILES];
    for (int y = 0; y < CHUNK_TILES; y++)
        for (int x = 0; x < CHUNK_TILES; x++)
            tiles[y][x] =
                abs(y - CHUNK_TILES / 2) > 2 && !random_below(&self->random, 25) ? THRONG_TILE_SOLID : THRONG_TILE_OPEN;
    throng_tile_grid_def grid;
    DEFAULT(self->world, tile_grid_def, grid);
    grid.columns = grid.rows = CHUNK_TILES;
    grid.cell_size = TILE;
    grid.origin = (throng_vec3){(float)(place * CHUNK), 0, 0};
    throng_collider_id id;
    MUST(self->world, throng_world_add_tile_grid(self->world, &grid, tiles[0], &id));
    return id;
}

static void follow_with_the_map(game *self)
{
    if (self->at.x < CHUNK) return;
    MUST(self->world, throng_world_shift_origin(self->world, (throng_vec2){CHUNK, 0}));
    self->at.x -= CHUNK;
    self->shifts++;
    MUST(self->world, throng_world_remove_collider(self->world, self->chunks[0]));
    for (int i = 0; i < LOADED - 1; i++) self->chunks[i] = self->chunks[i + 1];
    self->chunks[LOADED - 1] = load_chunk(self, 1);
}

static void arm_hero(const game *self)
{
    throng_trigger_def aura, blade;
    DEFAULT(self->world, trigger_def, aura);
    aura.carrier = throng_target_ref(self->hero);
    aura.mask = 1 << BAT_LAYER;
    blade = aura;
    aura.radius = 3 * TILE;
    aura.damage = (throng_damage){.slow = 0.4f, .slow_time = 1, .burn = 6, .burn_time = 2, .tag = BY_AURA};
    blade.position = (throng_vec3){2 * TILE, 0, TILE};
    blade.radius = 20;
    blade.orbit_speed = 5;
    blade.damage = (throng_damage){.amount = 10, .knockback = 4 * TILE, .stun_time = 0.3f, .tag = BY_BLADE};
    MUST(self->world, throng_trigger_create(self->world, &aura, NULL));
    MUST(self->world, throng_trigger_create(self->world, &blade, NULL));
}

static void release_bats(game *self)
{
    throng_world *world = self->world;
    throng_archetype_def bat, gem;
    DEFAULT(world, archetype_def, bat);
    gem = bat;
    bat.radius = 10;
    bat.health = 15;
    bat.movement.max_speed = (throng_range){70, 100};
    gem.radius = 6;
    gem.layer = GEM_LAYER;
    gem.collision_mask = 0;
    gem.passive = true;
    throng_archetype_id bats;
    MUST(world, throng_archetype_create(world, &bat, &bats));
    MUST(world, throng_archetype_create(world, &gem, &self->gem));

    throng_director_def director = throng_default_director_def(THRONG_DIRECT_MAINTAIN, bats);
    director.max_alive = BATS;
    throng_spawner_def ring;
    DEFAULT(world, spawner_def, ring);
    MUST(world, throng_director_create(world, &director, &ring.director));
    ring.follow = self->hero;
    ring.radius = (throng_range){380, 500};
    ring.off_screen = true;
    MUST(world, throng_spawner_create(world, &ring, NULL));
}

static game start(void)
{
    game self = {.at = {CHUNK / 2.0f, CHUNK / 2.0f, 0}, .random = 1};
    throng_world_def def = throng_default_world_def();
    def.capacity = 2000;
    def.units_per_metre = TILE;
    def.plane = THRONG_PLANE_XY;
    must(throng_world_create(&def, &self.world, &error), &error);
    throng_world *world = self.world;

    throng_settings settings = settings_of(world);
    settings.navigation.auto_rebake = true;
    settings.navigation.unloading = THRONG_UNLOAD_DESPAWN;
    settings.recycler.enabled = true;
    settings.recycler.mask = 1 << BAT_LAYER;
    settings.recycler.combat_radius = 150;
    settings.recycler.support_radius = 400;
    settings.recycler.recycle_radius = 600;
    settings.recycler.front_distance = (throng_range){420, 600};
    MUST(world, throng_world_set_settings(world, &settings));

    throng_target_def hero;
    DEFAULT(world, target_def, hero);
    hero.position = self.at;
    MUST(world, throng_target_create(world, &hero, &self.hero));
    arm_hero(&self);
    release_bats(&self);

    throng_bake_def bake;
    DEFAULT(world, bake_def, bake);
    for (int i = 0; i < LOADED; i++) self.chunks[i] = load_chunk(&self, i - 1);
    MUST(world, throng_world_bake(world, &bake));
    return self;
}

// A screen of 640 by 360 pixels round the hero.
static void aim_camera(const game *self)
{
    const throng_view view = {{[0] = 1 / 320.0f,
                               [5] = 1 / 180.0f,
                               [10] = 1 / 1000.0f,
                               [12] = -self->at.x / 320,
                               [13] = -self->at.y / 180,
                               [15] = 1}};
    MUST(self->world, throng_world_set_views(self->world, &view, 0, 1));
}

static void drop_gems(game *self)
{
    const throng_events *events = throng_world_events(self->world);
    throng_spawn_def gem;
    DEFAULT(self->world, spawn_def, gem);
    gem.archetype = self->gem;
    FOR_EVENTS(throng_death_event, death, events->deaths) {
        ++*(death->tag == BY_AURA ? &self->burnt : &self->cut);
        MUST(self->world, throng_agent_spawn(self->world, &gem, death->position, NULL));
    }
    FOR_EVENTS(throng_population_event, gone, events->despawns)
        self->unloaded += gone->archetype.index == self->gem.index;
}

static void pick_up_gems(game *self)
{
    throng_query_def magnet = throng_default_query_def(THRONG_QUERY_NEAREST, self->at);
    magnet.radius = 2 * TILE;
    magnet.mask = 1 << GEM_LAYER;
    throng_hit hits[MOST_PICKED] = {{.size = sizeof *hits}};
    int32_t count;
    must(throng_world_query(self->world, &magnet, hits, MOST_PICKED, &count, &error), &error);
    for (int32_t i = 0; i < count; i++)
        MUST(self->world, throng_agent_despawn(self->world, throng_ref_agent(hits[i].what)));
    self->gems += count;
}

static int32_t bats_near(const game *self, float pixels)
{
    throng_query_def round = throng_default_query_def(THRONG_QUERY_SPHERE, self->at);
    round.radius = pixels;
    round.mask = 1 << BAT_LAYER;
    int32_t count;
    must(throng_world_query(self->world, &round, NULL, 0, &count, &error), &error);
    return count;
}

int main(void)
{
    game self = start();
    for (int step = 0; step < SECONDS * STEPS_A_SECOND; step++) {
        self.at.x += HERO_SPEED / STEPS_A_SECOND;
        MUST(self.world, throng_target_set_position(self.world, self.hero, self.at));
        follow_with_the_map(&self);
        aim_camera(&self);
        MUST(self.world, throng_world_step(self.world));
        drop_gems(&self);
        pick_up_gems(&self);
    }
    throng_recycler_counts recycler = {.size = sizeof recycler};
    must(throng_world_get_recycler_counts(self.world, &recycler, &error), &error);
    bool won = expect("shifts of the origin", self.shifts, 6, 6);
    won &= expect("bats burnt by the aura", self.burnt, 20, INFINITY);
    won &= expect("bats cut by the blade", self.cut, 20, INFINITY);
    won &= expect("gems picked up", self.gems, 20, self.burnt + self.cut);
    won &= expect("gems left behind, and unloaded", self.unloaded, 1, self.burnt + self.cut - self.gems);
    won &= expect("bats recycled", (double)recycler.recycled, 100, INFINITY);
    won &= expect("bats within 800 pixels of a hero who outruns them", bats_near(&self, 800), 0.7 * BATS, BATS);
    throng_world_destroy(self.world);
    return won ? EXIT_SUCCESS : EXIT_FAILURE;
}
