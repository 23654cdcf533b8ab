// Prints what a save, a surface or a recording holds, one fact on each line, for .ci/check-compat to compare between
// two versions of the library. It uses only the first release's API, and leaves out what a later version may derive
// again or compute differently, such as flow fields and hashes.
//
// Usage: describe save|surface|recording-start|recording-end FILE
#include <throng/throng.h>

#include <inttypes.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
enum { PATH_SIZE = 256 };

static throng_error error;

static void require(throng_status status)
{
    if (status == THRONG_OK) return;
    (void)fprintf(stderr, "describe: %s\n", error.message);
    exit(EXIT_FAILURE);
}

static void require_of_world(const throng_world *world, throng_status status)
{
    error = *throng_world_error(world);
    require(status);
}

static void *allocate(size_t count, size_t size)
{
    void *block = calloc(count + 1, size);
    if (!block) abort();
    return block;
}

// 64-bit FNV-1a.
static uint64_t digest_of(const void *bytes, size_t size)
{
    uint64_t digest = 0xcbf29ce484222325u;
    for (size_t i = 0; i < size; i++) digest = (digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u;
    return digest;
}

// Prints the bits of each 32-bit word. printf would take most of the time for 100,000 agents.
static void print_words(const void *words, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        char text[10] = " ";
        uint32_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        for (int digit = 0; digit < 8; digit++) text[8 - digit] = "0123456789abcdef"[word >> 4 * digit & 15];
        (void)fputs(word ? text : " 0", stdout);
    }
}

// Prints each field in the first `size` bytes of a def. A later library has more rows, and so prints more lines.
static void print_fields(const char *prefix, const throng_param_table *table, const char *def, size_t size)
{
    const throng_param *row;
    for (int32_t i = 0; (row = throng_param_at(table, i)) != NULL; i++) {
        if (row->offset + row->size > size || !strcmp(row->name, "size") || !strcmp(row->name, "reserved")) continue;
        char path[PATH_SIZE];
        (void)snprintf(path, sizeof path, "%s.%s", prefix, row->name);
        if (row->type == THRONG_PARAM_GROUP) {
            print_fields(path, row->table, def + row->offset, row->size);
            continue;
        }
        printf("%s", path);
        print_words(def + row->offset, row->size);
        putchar('\n');
    }
}

// Reads the def of the thing `ref` with `getter`, and prints it under the name `prefix`.
#define PRINT_DEF(kind, getter)                                                                      \
    do {                                                                                             \
        throng_##kind##_def def;                                                                     \
        throng_##kind##_def_init(&def, sizeof def);                                                  \
        require(getter(world, (throng_##kind##_id){ref.index, ref.generation}, &def, &error));       \
        print_fields(prefix, throng_param_table_find(#kind "_def"), (const char *)&def, sizeof def); \
    } while (0)

// The same for its state, which has no table.
#define PRINT_STATE(kind, getter)                                                                \
    do {                                                                                         \
        throng_##kind##_state state = {.size = sizeof state};                                    \
        require(getter(world, (throng_##kind##_id){ref.index, ref.generation}, &state, &error)); \
        printf("%s state", prefix);                                                              \
        print_words(&state, sizeof state);                                                       \
        putchar('\n');                                                                           \
    } while (0)

static void print_collider(const throng_world *world, throng_collider_id id, const char *prefix)
{
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_BOX);
    require(throng_world_get_collider(world, id, &def, &error));
    print_fields(prefix, throng_param_table_find("collider_def"), (const char *)&def,
                 offsetof(throng_collider_def, vertices));
    const size_t samples = (size_t)def.columns * (size_t)def.rows;
    const uint8_t *tiles;
    if (throng_world_get_tiles(world, id, &tiles, NULL) == THRONG_OK)
        printf("%s tiles %" PRIx64 "\n", prefix, digest_of(tiles, samples));
    if (def.heights) printf("%s heights %" PRIx64 "\n", prefix, digest_of(def.heights, samples * sizeof(float)));
    if (def.vertices)
        printf("%s mesh %" PRIx64 " %" PRIx64 "\n", prefix,
               digest_of(def.vertices, (size_t)def.vertex_count * sizeof *def.vertices),
               digest_of(def.indices, (size_t)def.triangle_count * 3 * sizeof *def.indices));
}

static void print_entity(const throng_world *world, throng_ref ref)
{
    char prefix[PATH_SIZE];
    (void)snprintf(prefix, sizeof prefix, "%s %u/%u", throng_kind_name(ref.kind), ref.index, ref.generation);
    puts(prefix);
    switch (ref.kind) {
    case THRONG_KIND_COLLIDER: print_collider(world, (throng_collider_id){ref.index, ref.generation}, prefix); break;
    case THRONG_KIND_MODIFIER: PRINT_DEF(modifier, throng_modifier_get); break;
    case THRONG_KIND_TURRET: PRINT_DEF(turret, throng_turret_get); break;
    case THRONG_KIND_SPAWNER: PRINT_DEF(spawner, throng_spawner_get); break;
    case THRONG_KIND_LINK: PRINT_DEF(link, throng_link_get); break;
    case THRONG_KIND_TARGET:
        PRINT_DEF(target, throng_target_get);
        PRINT_STATE(target, throng_target_get_state);
        break;
    case THRONG_KIND_PROP:
        PRINT_DEF(prop, throng_prop_get);
        PRINT_STATE(prop, throng_prop_get_state);
        break;
    case THRONG_KIND_TRIGGER:
        PRINT_DEF(trigger, throng_trigger_get);
        PRINT_STATE(trigger, throng_trigger_get_state);
        break;
    case THRONG_KIND_DIRECTOR:
        PRINT_DEF(director, throng_director_get);
        PRINT_STATE(director, throng_director_get_state);
        break;
    default: break;
    }
}

// Prints one line: the agent's id, and then these fields in order.
static void print_agent(const throng_world *world, throng_ref ref)
{
    static const struct {
        throng_agent_field field;
        size_t words;
    } fields[] = {
        {THRONG_AGENT_ARCHETYPE, 1},
        {THRONG_AGENT_POSITION, 3},
        {THRONG_AGENT_VELOCITY, 3},
        {THRONG_AGENT_YAW, 1},
        {THRONG_AGENT_HEALTH, 1},
        {THRONG_AGENT_RADIUS, 1},
        {THRONG_AGENT_MAX_SPEED, 1},
        {THRONG_AGENT_USER_DATA, 2},
        {THRONG_AGENT_TARGET, 2},
        {THRONG_AGENT_TARGET_OVERRIDE, 2},
        {THRONG_AGENT_ORDER, 2},
        {THRONG_AGENT_HOSTILE, 2},
        {THRONG_AGENT_SPEED_MULTIPLIER, 1},
        {THRONG_AGENT_HOLD_POSITION, 1},
        {THRONG_AGENT_EXTERNAL_STEERING, 2},
        {THRONG_AGENT_AWARENESS, 1},
        {THRONG_AGENT_STUN_TIME, 1},
        {THRONG_AGENT_INVULNERABLE_TIME, 1},
        {THRONG_AGENT_SCALE, 1},
        {THRONG_AGENT_DRIVE, 1},
        {THRONG_AGENT_CLIP, 1},
        {THRONG_AGENT_VARIANT, 1},
    };
    printf("agent %u/%u", ref.index, ref.generation);
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        uint64_t value[2];
        require(throng_agent_read(world, throng_ref_agent(ref), fields[i].field, value, &error));
        print_words(value, fields[i].words * sizeof(uint32_t));
        putchar(';');
    }
    putchar('\n');
}

static void print_projectiles(const throng_world *world)
{
    int32_t count = throng_world_list(world, THRONG_KIND_PROJECTILE, NULL, 0);
    throng_projectile *projectiles = allocate((size_t)count, sizeof *projectiles);
    projectiles->size = sizeof *projectiles;
    require(throng_projectiles_read(world, projectiles, count, &count, &error));
    for (int32_t i = 0; i < count; i++) {
        printf("projectile");
        print_words(&projectiles[i].id, sizeof *projectiles - offsetof(throng_projectile, id));
        putchar('\n');
    }
    free(projectiles);
}

// Prints a digest of the walls, and returns a flag for each column that lies within a body's radius and two cells of
// one.
static char *print_walls(const throng_surface *surface, const throng_surface_info *info)
{
    throng_wall *walls = allocate((size_t)info->walls, sizeof *walls);
    char *is_near = allocate((size_t)info->columns * (size_t)info->rows, 1);
    walls->size = sizeof *walls;
    require(throng_surface_read_walls(surface, 0, info->walls, walls, &error));
    int reach = (int)(info->clearance_radius / info->cell_size) + 2;
    uint64_t sum = 0;
    for (const throng_wall *wall = walls; wall < walls + info->walls; wall++) {
        const throng_vec3 ends[] = {wall->from, wall->to};
        sum += digest_of(ends, sizeof ends);
        float along_x = wall->to.x - wall->from.x, along_z = wall->to.z - wall->from.z;
        int strides = (int)(hypotf(along_x, along_z) / info->cell_size) + 1;
        for (int i = 0; i <= strides; i++) {
            int column = (int)((wall->from.x + along_x * (float)i / (float)strides - info->min.x) / info->cell_size);
            int row = (int)((wall->from.z + along_z * (float)i / (float)strides - info->min.z) / info->cell_size);
            for (int z = row - reach; z <= row + reach; z++)
                for (int x = column - reach; x <= column + reach; x++)
                    if (x >= 0 && z >= 0 && x < info->columns && z < info->rows) is_near[z * info->columns + x] = 1;
        }
    }
    printf("surface walls %" PRIx64 "\n", sum);
    free(walls);
    return is_near;
}

// A surface is its exact walls and the ground between them. Which cells beside a wall count as walkable is derived from
// the walls by the rules of the day, so only the cells away from them are compared. Each goes into a sum of digests,
// which does not depend on their order.
static void print_surface(const throng_surface *surface)
{
    throng_surface_info info = {.size = sizeof info};
    require(throng_surface_get_info(surface, &info, &error));
    printf("surface of %d by %d cells of %.9g m from %.9g, %.9g, for a radius of %.9g m\n", info.columns, info.rows,
           (double)info.cell_size, (double)info.min.x, (double)info.min.z, (double)info.clearance_radius);
    printf("surface has %d floors, %d islands and %d walls\n", info.floors, info.islands, info.walls);
    char *is_near_wall = print_walls(surface, &info);
    throng_cell *cells = allocate((size_t)info.walkable_cells, sizeof *cells);
    cells->size = sizeof *cells;
    require(throng_surface_read_cells(surface, 0, info.walkable_cells, cells, &error));
    uint64_t sum = 0;
    for (const throng_cell *cell = cells; cell < cells + info.walkable_cells; cell++) {
        if (is_near_wall[cell->row * info.columns + cell->column]) continue;
        const int32_t place[] = {cell->column, cell->row, cell->floor, (int32_t)cell->links};
        sum += digest_of(place, sizeof place) ^ digest_of(&cell->centre, sizeof cell->centre);
    }
    printf("surface cells %" PRIx64 "\n", sum);
    free(cells);
    free(is_near_wall);
}

static void print_world(const throng_world *world)
{
    printf("step %" PRIu64 "\n", throng_world_step_count(world));
    throng_settings settings = throng_default_settings();
    require(throng_world_get_settings(world, &settings, &error));
    print_fields("settings", throng_param_table_find("settings"), (const char *)&settings, sizeof settings);
    printf("count of archetype %d\n", throng_archetype_count(world));
    for (uint32_t index = 1; index <= (uint32_t)throng_archetype_count(world); index++) {
        char prefix[PATH_SIZE];
        throng_archetype_def def = throng_default_archetype_def();
        require(throng_archetype_get(world, (throng_archetype_id){index}, &def, &error));
        (void)snprintf(prefix, sizeof prefix, "archetype %u", index);
        print_fields(prefix, throng_param_table_find("archetype_def"), (const char *)&def, sizeof def);
    }
    for (throng_kind kind = THRONG_KIND_AGENT; kind <= THRONG_KIND_ORDER; kind++) {
        int32_t count = throng_world_list(world, kind, NULL, 0);
        throng_ref *refs = allocate((size_t)count, sizeof *refs);
        throng_world_list(world, kind, refs, count);
        printf("count of %s %d\n", throng_kind_name(kind), count);
        for (int32_t i = 0; i < count; i++) (kind == THRONG_KIND_AGENT ? print_agent : print_entity)(world, refs[i]);
        free(refs);
    }
    print_projectiles(world);
    throng_recycler_counts recycled = {.size = sizeof recycled};
    require(throng_world_get_recycler_counts(world, &recycled, &error));
    printf("recycler");
    print_words(&recycled, sizeof recycled);
    putchar('\n');
    if (throng_world_surface(world)) print_surface(throng_world_surface(world));
}

static void print_recording(const throng_world_def *def, const void *bytes, size_t size, bool at_end)
{
    throng_replay *replay;
    throng_replay_info info = {.size = sizeof info};
    require(throng_replay_create(def, bytes, size, &replay, &error));
    require(throng_replay_get_info(replay, &info, &error));
    printf("recording of %" PRId64 " steps, %" PRId64 " hashes and %" PRId64 " key frames; whole %d\n", info.steps,
           info.hashes, info.key_frames, info.whole);
    for (int64_t step = 0; at_end && step < info.steps; step++) require(throng_replay_step(replay, &error));
    print_world(throng_replay_world(replay));
    throng_replay_destroy(replay);
}

static void *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    long length = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    void *bytes = length >= 0 && fseek(file, 0, SEEK_SET) == 0 ? allocate((size_t)length, 1) : NULL;
    if (!bytes || (*size = fread(bytes, 1, (size_t)length, file)) != (size_t)length || fclose(file) != 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    return bytes;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        (void)fputs("Usage: describe save|surface|recording-start|recording-end FILE\n", stderr);
        return 2;
    }
    size_t size;
    void *bytes = read_file(argv[2], &size);
    throng_world_def def = throng_default_world_def();
    def.threads = 1;
    if (strncmp(argv[1], "recording", strlen("recording")) == 0) {
        print_recording(&def, bytes, size, strcmp(argv[1], "recording-end") == 0);
    } else {
        throng_world *world;
        require(throng_world_create(&def, &world, &error));
        bool is_save = strcmp(argv[1], "save") == 0;
        require_of_world(world, (is_save ? throng_world_load : throng_world_load_surface)(world, bytes, size));
        if (is_save)
            print_world(world);
        else
            print_surface(throng_world_surface(world));
        throng_world_destroy(world);
    }
    free(bytes);
    return 0;
}
