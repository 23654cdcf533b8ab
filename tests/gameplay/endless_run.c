// Ten minutes of the endless scene, made smaller and watched from outside. With THRONG_TEST_PICTURES set to a folder,
// it plots the run.
#include "gameplay/common.h"
#include "gameplay/endless_plot.h"
#include "throng/io.h"

#include <stdio.h>

enum { CITY_SIDE = 256, STEPS_A_SECOND = 30 };
// No agent runs or is knocked this many metres in a step.
#define JUMP 2.0f
// Metres within which an agent that is ahead is counted: the recycle radius.
#define NEAR 45.0f
// A body fits where this share of its radius is clear of walls.
#define FIT 0.979f

typedef struct sighting {
    throng_agent_id id; // null for a free index
    throng_vec3 at;
    throng_archetype_id kind;
} sighting;

typedef struct run {
    throng_world *world;
    throng_tile_map city;
    throng_archetype_def kinds[3];
    throng_view view;
    throng_vec3 player;
    sighting agents[HORDE]; // by index
    int64_t placed, removed_behind, ticks_at_quota;
} run;

// Tests the corners of a box inside the body, which suffices since a body is far smaller than the screen.
static bool is_seen(const run *self, const sighting *agent)
{
    const throng_archetype_def *kind = &self->kinds[agent->kind.index - 1];
    float reach = 0.7f * kind->radius;
    for (int corner = 0; corner < 8; corner++) {
        throng_vec3 offset =
            AT(corner & 1 ? reach : -reach, corner & 2 ? kind->height : 0, corner & 4 ? reach : -reach);
        throng_vec3 on_screen = project(&self->view, vec3_add(agent->at, offset));
        if (fabsf(on_screen.x) <= 1 && fabsf(on_screen.y) <= 1 && fabsf(on_screen.z) <= 1) return true;
    }
    return false;
}

static void check_spot(const run *self, const sighting *agent)
{
    float radius = self->kinds[agent->kind.index - 1].radius;
    for (int near = 0; near < 9; near++) {
        int column = (int)floorf(agent->at.x) + near % 3 - 1, row = (int)floorf(agent->at.z) + near / 3 - 1;
        bool is_open = column >= 0 && row >= 0 && column < CITY_SIDE && row < CITY_SIDE &&
                       self->city.tiles[row * CITY_SIDE + column] != THRONG_TILE_SOLID;
        float gap = hypotf(fmaxf(fabsf(agent->at.x - (float)column - 0.5f) - 0.5f, 0),
                           fmaxf(fabsf(agent->at.z - (float)row - 0.5f) - 0.5f, 0));
        assert_that(is_open || gap > FIT * radius, "one was put in a wall at %g, %g", agent->at.x, agent->at.z);
    }
    for (const sighting *other = self->agents; other < self->agents + HORDE; other++)
        if (other != agent && other->id.generation)
            assert_true(apart(agent->at, other->at) > radius + self->kinds[other->kind.index - 1].radius - 1e-3f);
}

static void note_forward(throng_vec3 at, const char *text, uint32_t colour, void *tip)
{
    (void)colour;
    if (strcmp(text, "forward (travel)") == 0) *(throng_vec3 *)tip = at;
}

// The recycler's own forward direction is read from its overlay.
static throng_vec3 forward_of(const run *self)
{
    throng_vec3 tip = self->player;
    throng_overlay_def def = throng_default_overlay_def();
    def.recycler = def.labels = true;
    def.hooks = (throng_overlay_hooks){.label = note_forward, .context = &tip};
    assert_ok(throng_world_draw_overlays(self->world, &def, NULL, 0, 0, NULL));
    assert_true(apart(tip, self->player) > 1);
    return vec3_normalize(vec3_sub(tip, self->player));
}

static float ahead_by(const run *self, throng_vec3 forward, const sighting *agent)
{
    return vec3_dot(forward, vec3_sub(agent->at, self->player));
}

static void check_quota(run *self, const sighting *taken, int32_t count)
{
    throng_vec3 forward = forward_of(self);
    int32_t from_behind = 0, behind = 0, active = 0;
    for (int32_t i = 0; i < count; i++) from_behind += ahead_by(self, forward, &taken[i]) < -1e-3f;
    for (const sighting *agent = self->agents; agent < self->agents + HORDE; agent++) {
        active += agent->id.generation != 0;
        behind += agent->id.generation && ahead_by(self, forward, agent) < 1e-3f;
    }
    int32_t quota = (active + 4) / 5;
    assert_that(!from_behind || behind >= quota, "%d of %d were left behind", behind, active);
    self->removed_behind += from_behind;
    self->ticks_at_quota += from_behind && behind == quota;
}

// Plays the step's spawns, despawns and relocations onto the agents as they stood before it.
static void check_population(run *self)
{
    const throng_events *events = throng_world_events(self->world);
    const throng_event_array departures[] = {events->despawns, events->relocations},
                             arrivals[] = {events->spawns, events->relocations};
    sighting taken[HORDE];
    int32_t count = 0;
    for (int kind = 0; kind < 2; kind++)
        for (int32_t i = 0; i < departures[kind].count; i++) {
            const throng_population_event *event = throng_event_at(departures[kind], i);
            sighting *agent = &self->agents[event->agent.index];
            assert_true(SAME_ID(agent->id, event->agent) && !is_seen(self, agent));
            taken[count++] = *agent;
            agent->id.generation = 0;
        }
    for (int pass = 0; pass < 4; pass++)
        for (int32_t i = 0; i < arrivals[pass % 2].count; i++) {
            const throng_population_event *event = throng_event_at(arrivals[pass % 2], i);
            sighting *agent = &self->agents[event->agent.index];
            *agent = (sighting){event->agent, event->position, event->archetype};
            if (pass < 2) continue;
            assert_false(is_seen(self, agent));
            check_spot(self, agent);
            self->placed++;
        }
    if (count) check_quota(self, taken, count);
}

// Nobody has come, gone or jumped without an event, and the director knows how many there are.
static void check_census(run *self)
{
    for (int32_t i = 0; i < EVENTS(self->world, deaths).count; i++)
        self->agents[EVENT(self->world, deaths, death, i)->agent.index].id.generation = 0;
    sighting now[HORDE];
    int32_t count = throng_agent_count(self->world), expected = 0;
    assert_ok(throng_agents_read(self->world, NULL, 0, count, THRONG_AGENT_ID, &now->id, sizeof *now, NULL));
    assert_ok(throng_agents_read(self->world, NULL, 0, count, THRONG_AGENT_POSITION, &now->at, sizeof *now, NULL));
    for (int32_t i = 0; i < count; i++) {
        sighting *before = &self->agents[now[i].id.index];
        vec3 move = vec3_sub(now[i].at, before->at);
        assert_that(SAME_ID(before->id, now[i].id) && vec3_dot(move, move) < JUMP * JUMP, "agent %u jumped",
                    now[i].id.index);
        before->at = now[i].at;
    }
    for (int i = 0; i < HORDE; i++) expected += self->agents[i].id.generation != 0;
    throng_ref director;
    throng_director_state state = {.size = sizeof state};
    throng_world_list(self->world, THRONG_KIND_DIRECTOR, &director, 1);
    assert_ok(throng_director_get_state(self->world, (throng_director_id){director.index, director.generation}, &state,
                                        NULL));
    assert_true(count == expected && state.alive == count);
    if (throng_world_step_count(self->world) > 10 * STEPS_A_SECOND) assert_true(count > 0.9 * HORDE);
}

// One camera is isometric, and the other chases the player and swings round with it.
static void aim_camera(run *self, bool orthographic, throng_vec3 heading)
{
    throng_vec3 offset = orthographic ? AT(30, 35, 30) : vec3_add(vec3_scale(heading, -7), AT(0, 4, 0));
    throng_camera_def camera =
        throng_default_camera_def(vec3_add(self->player, offset), vec3_add(self->player, AT(0, 1, 0)));
    camera.orthographic = orthographic;
    camera.height = 30;
    self->view = view_of(camera);
    assert_ok(throng_world_set_views(self->world, &self->view, 0, 1));
}

// Fills `ahead` for each second, and returns its mean.
static float play(bool orthographic, const char *recycler, float ahead[RUN_SECONDS])
{
    const char *const changes[] = {recycler,
                                   "cameras=[]",
                                   "settings.navigation.cell_budget=1024",
                                   "settings.timestep=0.033333333",
                                   "capacity=300",
                                   "directors.horde.max_alive=300",
                                   "directors.horde.ramp=0",
                                   "level.city={\"columns\": 256, \"rows\": 256}",
                                   "targets.player.position=[128, 0, 128]"};
    throng_scene *scene;
    throng_stage *stage;
    throng_error error;
    throng_world_def def = throng_default_world_def();
    assert_that(throng_scene_load("builtin:endless", changes, COUNT_OF(changes), &scene, &error) == THRONG_OK, "%s",
                error.message);
    assert_ok(throng_scene_get_world_def(scene, &def, NULL));
    def.threads = 1;
    assert_ok(throng_stage_create(scene, &def, &stage, NULL));
    run self = {.world = throng_stage_world(stage)};
    assert_ok(throng_tile_map_generate_city(CITY_SIDE, CITY_SIDE, 0, &self.city, NULL));
    for (uint32_t i = 0; i < COUNT_OF(self.kinds); i++) {
        self.kinds[i].size = sizeof *self.kinds;
        assert_ok(throng_archetype_get(self.world, (throng_archetype_id){i + 1}, &self.kinds[i], NULL));
    }
    throng_vec3 heading = {0, 0, 1};
    double sum = 0;
    memset(ahead, 0, RUN_SECONDS * sizeof *ahead);
    for (int step = 0; step < RUN_SECONDS * STEPS_A_SECOND; step++) {
        throng_target_def player = throng_default_target_def();
        assert_ok(throng_stage_cue(stage, NULL));
        assert_ok(throng_target_get(self.world, throng_stage_target(stage, 0), &player, NULL));
        heading = vec3_normalize(vec3_lerp(heading, vec3_normalize(vec3_sub(player.position, self.player)), 0.1f));
        self.player = player.position;
        aim_camera(&self, orthographic, heading);
        run_steps(self.world, 1);
        check_population(&self);
        check_census(&self);
        int32_t count = 0;
        for (const sighting *agent = self.agents; agent < self.agents + HORDE; agent++)
            count += agent->id.generation && ahead_by(&self, heading, agent) > 0 &&
                     vec3_length(vec3_sub(agent->at, self.player)) < NEAR;
        ahead[step / STEPS_A_SECOND] += (float)count / STEPS_A_SECOND;
        sum += count;
    }
    float mean = (float)(sum / (RUN_SECONDS * STEPS_A_SECOND));
    print_message("%s, %s: %.0f ahead on average; %lld placed; %lld taken from behind; %lld ticks ended at the quota\n",
                  orthographic ? "orthographic" : "perspective", recycler, mean, (long long)self.placed,
                  (long long)self.removed_behind, (long long)self.ticks_at_quota);
    if (settings_of(self.world).recycler.enabled) assert_true(self.removed_behind > 2000 && self.ticks_at_quota > 0);
    throng_tile_map_free(&self.city);
    throng_stage_destroy(stage);
    throng_scene_destroy(scene);
    return mean;
}

TEST(the_recycler_keeps_the_horde_ahead_unseen_in_either_view_and_either_mode)
{
    float with[RUN_SECONDS], without[RUN_SECONDS];
    float baseline = play(true, "settings.recycler.enabled=false", without);
    for (int variant = 0; variant < 4; variant++) {
        const char *mode = variant & 1 ? "settings.recycler.mode=relocate" : "settings.recycler.mode=respawn";
        assert_true(play(variant & 2, mode, with) > 1.5f * baseline);
    }
    const char *folder = getenv("THRONG_TEST_PICTURES");
    if (folder) plot_agents_ahead(folder, with, without);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_recycler_keeps_the_horde_ahead_unseen_in_either_view_and_either_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
