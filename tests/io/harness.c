#include "io/harness.h"

#include <dirent.h>
#include <unistd.h>

throng_error failure;
static char folder[256];

static const char *join(const char *parent, const char *name)
{
    static char paths[16][600];
    static unsigned next;
    char *path = paths[next++ % COUNT_OF(paths)];
    (void)snprintf(path, sizeof *paths, "%s/%s", parent, name);
    return path;
}

int scratch_open(void **state)
{
    (void)state;
    const char *parent = getenv("TMPDIR");
    (void)snprintf(folder, sizeof folder, "%s/throng-test-XXXXXX", parent ? parent : "/tmp");
    return mkdtemp(folder) ? 0 : -1;
}

static int visit_files(bool removing)
{
    int count = 0;
    DIR *entries = opendir(folder);
    if (!entries) return -1;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        if (entry->d_name[0] == '.') continue;
        count++;
        if (removing) (void)remove(scratch_path(entry->d_name));
    }
    closedir(entries);
    return count;
}

int scratch_close(void **state)
{
    (void)state;
    visit_files(true);
    return rmdir(folder);
}

int scratch_count(void) { return visit_files(false); }
const char *scratch_path(const char *name) { return join(folder, name); }

const char *scratch_bytes(const char *name, const void *bytes, size_t length)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *scratch_text(const char *name, const char *text) { return scratch_bytes(name, text, strlen(text)); }

const char *scratch_json(const char *name, const char *text)
{
    char *json = strdup(text);
    for (char *c = json; (c = strchr(c, '\''));) *c = '"';
    const char *path = scratch_text(name, json);
    free(json);
    return path;
}

char *read_whole(const char *path, size_t *length)
{
    FILE *file = fopen(path, "rb");
    if (!file) fail_msg("cannot read %s", path);
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    size_t size = (size_t)ftell(file);
    rewind(file);
    char *bytes = calloc(size + 1, 1);
    assert_int_equal(fread(bytes, 1, size, file), size);
    fclose(file);
    if (length) *length = size;
    return bytes;
}

const char *shared_path(const char *name)
{
    const char *parent = getenv("THRONG_TEST_DATA");
    const char *path = join(parent ? parent : "../shared/data", name);
    return access(path, R_OK) == 0 ? path : NULL;
}

throng_status scene_from(const char *text, const char *override, throng_scene **scene)
{
    return throng_scene_load(scratch_json("scene.json", text), &override, override ? 1 : 0, scene, &failure);
}

played play_file(const char *path, const char *override)
{
    played game = {0};
    assert_ok(throng_scene_load(path, &override, override ? 1 : 0, &game.scene, &failure));
    assert_ok(throng_stage_create(game.scene, NULL, &game.stage, &failure));
    game.world = throng_stage_world(game.stage);
    return game;
}

played play(const char *text) { return play_file(scratch_json("scene.json", text), NULL); }

void play_steps(played *game, int steps)
{
    for (int i = 0; i < steps; i++) assert_ok(throng_stage_step(game->stage, &failure));
}

void play_end(played *game)
{
    throng_stage_destroy(game->stage);
    throng_scene_destroy(game->scene);
}

void play_read(const played *game, int index, throng_agent_field field, void *value)
{
    int32_t count;
    const throng_agent_id *agents = throng_stage_agents(game->stage, &count);
    assert_true(index < count);
    assert_ok(throng_agent_read(game->world, agents[index], field, value, &failure));
}

throng_vec3 play_position(const played *game, int index)
{
    throng_vec3 position;
    play_read(game, index, THRONG_AGENT_POSITION, &position);
    return position;
}

throng_target_def play_target(const played *game, const char *name)
{
    throng_target_id id;
    throng_target_def def = throng_default_target_def();
    assert_ok(throng_stage_find_target(game->stage, name, &id, &failure));
    assert_ok(throng_target_get(game->world, id, &def, &failure));
    return def;
}
