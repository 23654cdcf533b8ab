#include "rig/rig.h"

void rig_expect_ok(const rig *rig, throng_status status, const char *file, int line)
{
    if (status == THRONG_OK) return;
    print_error("status %d; the world's last error: %s\n", status, throng_world_error(rig->world)->message);
    _fail(file, line);
}

rig *rig_open_in(const throng_world_def *def, frame frame)
{
    throng_world *world = NULL;
    throng_error error;
    if (throng_world_create(def, &world, &error) != THRONG_OK) fail_msg("%s", error.message);
    rig *opened = allocate(1, sizeof *opened);
    *opened = (rig){.world = world, .frame = frame, .settings = throng_default_settings(), .random = def->seed};
    opened->settings.events.arrivals = opened->settings.events.crushed = opened->settings.events.falls = true;
    rig_apply_settings(opened);
    return opened;
}

rig *rig_open(void)
{
    throng_world_def def = throng_default_world_def();
    def.capacity = 64;
    def.threads = 1;
    return rig_open_in(&def, frame_make(0, false, ORIGIN));
}

void rig_free(rig *rig)
{
    throng_world_destroy(rig->world);
    free(rig->plan.tiles);
    free(rig->agents);
    free(rig);
}

void rig_close(rig *rig)
{
    int not_finite = rig->not_finite;
    double intrusion = rig->intrusion;
    rig_free(rig);
    assert_int_equal(not_finite, 0);
    assert_at_most(intrusion, WALL_TOLERANCE);
}

void rig_apply_settings(rig *rig) { rig_must(rig, throng_world_set_settings(rig->world, &rig->settings)); }

throng_target_id rig_target(rig *rig, throng_target_def def, point at)
{
    float height = def.position.y;
    def.position = frame_to_world(&rig->frame, at);
    def.position.y = height;
    throng_target_id target = NO_TARGET;
    rig_must(rig, throng_target_create(rig->world, &def, &target));
    return target;
}

throng_target_id rig_prey(rig *rig, point at) { return rig_target(rig, throng_default_target_def(), at); }

throng_target_id rig_destination(rig *rig, point at)
{
    throng_target_def def = throng_default_target_def();
    def.destination = true;
    return rig_target(rig, def, at);
}

void rig_move_target(rig *rig, throng_target_id target, point to)
{
    rig_must(rig, throng_target_set_position(rig->world, target, frame_to_world(&rig->frame, to)));
}

typedef struct sighting {
    throng_vec3 position, velocity;
    float yaw, radius;
} sighting;

static void read_all(const rig *rig, throng_agent_field field, void *first)
{
    rig_must(rig, throng_agents_read(rig->world, &rig->agents->id, sizeof(watched), rig->count, field, first,
                                     sizeof(sighting), NULL));
}

void rig_look(rig *rig)
{
    if (!rig->count) return;
    sighting *seen = allocate(rig->count, sizeof *seen);
    read_all(rig, THRONG_AGENT_POSITION, &seen->position);
    read_all(rig, THRONG_AGENT_VELOCITY, &seen->velocity);
    read_all(rig, THRONG_AGENT_YAW, &seen->yaw);
    read_all(rig, THRONG_AGENT_RADIUS, &seen->radius);
    for (int i = 0; i < rig->count; i++) {
        throng_vec3 p = seen[i].position, v = seen[i].velocity;
        if (!isfinite(p.x + p.y + p.z + v.x + v.y + v.z + seen[i].yaw)) {
            rig->not_finite++;
            continue;
        }
        watched *agent = &rig->agents[i];
        agent->at = frame_to_scene(&rig->frame, p);
        agent->velocity = frame_vector_to_scene(&rig->frame, v);
        agent->height = p.y;
        agent->radius = seen[i].radius;
        agent->strayed = fmax(agent->strayed, distance(agent->at, agent->mark));
        if (rig->plan.tiles)
            rig->intrusion = fmax(rig->intrusion, plan_intrusion(&rig->plan, agent->at, agent->radius));
    }
    free(seen);
}

static void step_unseen(rig *rig)
{
    rig_must(rig, throng_world_step(rig->world));
    rig->time += rig->settings.timestep;
    throng_event_array arrivals = throng_world_events(rig->world)->arrivals;
    for (int32_t i = 0; i < arrivals.count; i++) {
        const throng_arrival_event *event = throng_event_at(arrivals, i);
        assert_in_range(event->user_data, 0, rig->count - 1);
        rig->agents[event->user_data].arrivals++;
    }
    const throng_events *events = throng_world_events(rig->world);
    for (int32_t i = 0; i < events->crushed.count; i++)
        rig->agents[((const throng_crush_event *)throng_event_at(events->crushed, i))->user_data].mishaps++;
    for (int32_t i = 0; i < events->falls.count; i++)
        rig->agents[((const throng_fall_event *)throng_event_at(events->falls, i))->user_data].mishaps++;
}

void rig_step(rig *rig)
{
    step_unseen(rig);
    rig_look(rig);
}

void rig_run_moving(rig *rig, double seconds, throng_target_id target, point velocity)
{
    double timestep = rig->settings.timestep;
    long steps = lround(seconds / timestep), glance = lround(fmax(GLANCE / timestep, 1));
    bool moving = point_length(velocity) > 0;
    throng_target_def def = throng_default_target_def();
    if (moving) rig_must(rig, throng_target_get(rig->world, target, &def, NULL));
    point from = frame_to_scene(&rig->frame, def.position);
    for (long step = 1; step <= steps; step++) {
        double t = (double)step * timestep;
        if (moving) rig_move_target(rig, target, point_add(from, (point){velocity.x * t, velocity.z * t}));
        step_unseen(rig);
        if (step % glance == 0 || step == steps) rig_look(rig);
    }
}

void rig_run(rig *rig, double seconds) { rig_run_moving(rig, seconds, NO_TARGET, ORIGIN); }

void rig_mark(rig *rig)
{
    for (int i = 0; i < rig->count; i++) {
        rig->agents[i].mark = rig->agents[i].at;
        rig->agents[i].strayed = 0;
    }
}

int32_t rig_int(const rig *rig, int agent, throng_agent_field field)
{
    int32_t value = 0;
    rig_must(rig, throng_agent_read(rig->world, rig->agents[agent].id, field, &value, NULL));
    return value;
}

double rig_float(const rig *rig, int agent, throng_agent_field field)
{
    float value = 0;
    rig_must(rig, throng_agent_read(rig->world, rig->agents[agent].id, field, &value, NULL));
    return value;
}

void rig_write(rig *rig, int agent, throng_agent_field field, const void *value)
{
    rig_must(rig, throng_agent_write(rig->world, rig->agents[agent].id, field, value));
}
