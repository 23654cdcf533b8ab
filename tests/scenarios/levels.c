// Thin walls, changing routes, sizes and storeys.
#include "scenarios/scenarios.h"

#define THIN 0.05

// Each of these runs twice: with the surface holding the bodies, and with obstacle blocking alone.
static void press_on_pen_once(trial *trial, bool baked)
{
    const double half = 30;
    rig *rig = trial_open_at(trial, trial->size);
    throng_spawn_def def = rig_people(rig, NO_TARGET);
    for (int side = -1; side <= 1; side += 2) {
        double middle = side * (half + THIN / 2);
        rig_box(rig, (box){middle - THIN / 2, -half - THIN, middle + THIN / 2, half + THIN}, 0, 3);
        rig_box(rig, (box){-half - THIN, middle - THIN / 2, half + THIN, middle + THIN / 2}, 0, 3);
    }
    // With routes, they would give up at once.
    rig->settings.navigation.enabled = false;
    rig_apply_settings(rig);
    if (baked) rig_bake(rig);
    rig_prey(rig, (point){half + 5, half - 8});
    group crowd = rig_spawn_square(rig, def, ORIGIN, trial_count(trial, 2000));
    double deepest = -INFINITY;
    while (rig->time < 60) {
        rig_run(rig, GLANCE);
        FOR_EACH(i, crowd)
            deepest = fmax(deepest, (fmax(fabs(rig->agents[i].at.x), fabs(rig->agents[i].at.z)) + 0.4 - half) / 0.4);
    }
    figure(trial, baked ? "deepest into a baked wall, in radii" : "deepest into a collider, in radii", deepest, AT_MOST,
           WALL_TOLERANCE);
    figure(trial, "nearest to the wall, in radii", -deepest, AT_MOST, 0.2);
    trial_close(trial, rig);
}

void press_on_pen(trial *trial)
{
    press_on_pen_once(trial, true);
    press_on_pen_once(trial, false);
}

static void knock_at_wall_once(trial *trial, bool baked)
{
    rig *rig = trial_open(trial);
    throng_spawn_def def = rig_people(rig, NO_TARGET);
    rig_box(rig, (box){0, -400, THIN, 400}, 0, 3);
    if (baked) {
        throng_bake_def bake = throng_default_bake_def();
        throng_vec3 middle = frame_to_world(&rig->frame, ORIGIN);
        bake.bounded = true;
        bake.min = (throng_vec3){middle.x - 40, -1, middle.z - 40};
        bake.max = (throng_vec3){middle.x + 40, 5, middle.z + 40};
        rig_must(rig, throng_world_bake(rig->world, &bake));
    }
    // From many distances and angles, so that steps end at every depth. The slanted ones slide off the surface.
    for (int i = 0; i < 24; i++) {
        int agent = rig_spawn(rig, def, (point){-0.5 - 0.31 * i, 2 * i - 24});
        throng_blow_def blow = throng_default_blow_def(0);
        blow.damage.knockback = 200 * throng_default_archetype_def().mass;
        blow.direction =
            frame_to_world(&(frame){rig->frame.x_axis, rig->frame.z_axis, ORIGIN}, polar(1, (i % 6) * 12 * DEGREE));
        rig_must(rig, throng_agent_damage(rig->world, rig->agents[agent].id, &blow));
    }
    rig_look(rig);
    figure(trial, "speed from the blow, m/s", point_length(rig->agents->velocity), AT_LEAST, 199.9);
    double furthest = -INFINITY;
    while (rig->time < 1) {
        rig_step(rig);
        for (int i = 0; i < rig->count; i++) furthest = fmax(furthest, rig->agents[i].at.x);
    }
    figure(trial, baked ? "furthest centre at a baked wall, m" : "furthest centre at a collider, m", furthest, AT_MOST,
           -0.4 * (1 - WALL_TOLERANCE));
    figure(trial, "the same, to show that it was hit", furthest, AT_LEAST, -0.5);
    trial_close(trial, rig);
}

void knock_at_wall(trial *trial)
{
    knock_at_wall_once(trial, true);
    knock_at_wall_once(trial, false);
}

// From the crowd's middle to the destination is 100 m over the first bridge, 115 m over the second, and 500 m over the
// third.
static double cross_river(trial *trial, bool reroute, int counts[3])
{
    const double bridges[] = {0, 28.4, -245};
    plan plan = plan_room((box){-85, -250, 85, 45});
    plan_fill(&plan, (box){-5, -999, 5, 999}, THRONG_TILE_SOLID);
    for (int i = 0; i < 3; i++) plan_fill(&plan, (box){-5, bridges[i] - 2, 5, bridges[i] + 2}, THRONG_TILE_OPEN);
    rig *rig = trial_open_on(trial, plan);
    rig->settings.navigation.congestion_reroute = reroute;
    rig_apply_settings(rig);
    group crowd = rig_spawn_square(rig, rig_people(rig, rig_destination(rig, (point){50, 0})), (point){-50, 0},
                                   trial_count(trial, 2000));
    bool *crossed = allocate(rig->count, sizeof *crossed);
    while (counts[0] + counts[1] + counts[2] < crowd.count && rig->time < 400) {
        rig_run(rig, 0.5);
        if (reroute) trial_picture_every(trial, rig, 15, 0.5);
        FOR_EACH(i, crowd) {
            point at = rig->agents[i].at;
            if (crossed[i] || at.x < 2) continue;
            crossed[i] = true;
            counts[at.z > 14 ? 1 : at.z < -100 ? 2 : 0]++;
        }
    }
    double time = rig->time;
    free(crossed);
    figure(trial, "agents that cross", counts[0] + counts[1] + counts[2], EXACTLY, crowd.count);
    trial_close(trial, rig);
    return time;
}

void choose_bridge(trial *trial)
{
    int without[3] = {0}, with[3] = {0};
    double slow = cross_river(trial, false, without), quick = cross_river(trial, true, with);
    figure(trial, "share that take the second bridge", (double)with[1] / trial_count(trial, 2000), AT_LEAST, 0.25);
    figure(trial, "time with rerouting over time without", quick / slow, UNDER, 1);
    figure(trial, "agents that take the third", with[2], EXACTLY, 0);
}

// The share of a crowd that is going toward a door more than toward the other.
static double share_bound_for(const rig *rig, group crowd, point door, point other)
{
    double bound = 0;
    FOR_EACH(i, crowd) {
        const watched *agent = &rig->agents[i];
        point first = point_sub(door, agent->at), second = point_sub(other, agent->at);
        bound += point_dot(agent->velocity, first) / point_length(first) >
                 point_dot(agent->velocity, second) / point_length(second);
    }
    return bound / crowd.count;
}

void shut_door(trial *trial)
{
    const point near = {0, 0}, far = {0, 30};
    plan plan = plan_room((box){-50, -15, 30, 40});
    plan_fill(&plan, (box){0, -99, 1, 99}, THRONG_TILE_SOLID);
    plan_fill(&plan, (box){0, -2, 1, 2}, THRONG_TILE_OPEN);
    plan_fill(&plan, (box){0, 28, 1, 32}, THRONG_TILE_OPEN);
    rig *rig = trial_open_on(trial, plan);
    group crowd = rig_spawn_square(rig, rig_people(rig, rig_destination(rig, (point){20, 0})), (point){-35, 0},
                                   trial_count(trial, 100));
    rig_run(rig, 2);
    figure(trial, "share bound for the near door", share_bound_for(rig, crowd, near, far), AT_LEAST, 0.95);

    throng_modifier_def door = throng_default_modifier_def();
    door.position = frame_to_world(&rig->frame, (point){0.5, 0});
    door.yaw = (float)atan2(rig->frame.z_axis.x, rig->frame.z_axis.z);
    door.half_extents = (throng_vec3){0.1f, 2, 2};
    throng_modifier_id shut;
    rig_must(rig, throng_modifier_create(rig->world, &door, &shut));
    rig_run(rig, 1);
    figure(trial, "share turned 1 s after it shuts", share_bound_for(rig, crowd, far, near), AT_LEAST, 0.95);
    trial_picture(trial, rig);
    rig_must(rig, throng_modifier_destroy(rig->world, shut));
    rig_run(rig, 1);
    figure(trial, "share turned back 1 s after it opens", share_bound_for(rig, crowd, near, far), AT_LEAST, 0.95);
    figure(trial, "time until all arrive, s", time_to_arrive(rig, crowd, 60), AT_MOST, 60);
    trial_close(trial, rig);
}

void fit_through_gap(trial *trial)
{
    plan plan = plan_room((box){-30, -15.5, 30, 40.5});
    plan_fill(&plan, (box){0, -99, 1, 99}, THRONG_TILE_SOLID);
    plan_fill(&plan, (box){0, -0.5, 1, 0.5}, THRONG_TILE_OPEN);
    plan_fill(&plan, (box){0, 24.5, 1, 28.5}, THRONG_TILE_OPEN);
    rig *rig = trial_open_on(trial, plan);
    throng_target_id destination = rig_destination(rig, (point){18, 0});
    throng_archetype_def giant = throng_default_archetype_def();
    giant.radius = 1.5f;
    giant.mass = 15;
    group small = rig_spawn_square(rig, rig_people(rig, destination), (point){-10, 0}, trial_count(trial, 20));
    rig_spawn_block(rig, rig_kind(rig, &giant, destination), (point){-20, 0}, trial_count(trial, 4), 2, 3.5);
    bool *crossed = allocate(rig->count, sizeof *crossed);
    int wrong = 0;
    while (count_with_arrivals(rig, rig_everyone(rig), 0) && rig->time < 90) {
        rig_run(rig, GLANCE);
        trial_picture_every(trial, rig, 5, GLANCE);
        for (int i = 0; i < rig->count; i++) {
            if (crossed[i] || rig->agents[i].at.x < 0.5) continue;
            crossed[i] = true;
            wrong += (i < small.count) != (rig->agents[i].at.z < 12);
        }
    }
    for (int i = 0; i < rig->count; i++) wrong += !crossed[i];
    free(crossed);
    figure(trial, "agents that miss the nearest gap that they fit", wrong, EXACTLY, 0);
    figure(trial, "agents that arrive", count_with_arrivals(rig, rig_everyone(rig), 1), EXACTLY, rig->count);
    trial_close(trial, rig);
}

// Returns where the crowd on the road is, once it is past the bridge. Without `may_touch`, the masks keep the two
// crowds from colliding whatever their heights.
static double run_under_bridge(trial *trial, bool may_touch)
{
    const double deck = 3;
    rig *rig = trial_open(trial);
    rig_box(rig, (box){-15, -45, 15, 45}, -1, 0);
    rig_box(rig, (box){-45, -4, 25, 4}, deck - 0.3, deck);
    rig_ramp(rig, (box){25, -4, 35, 4}, deck, 0);
    rig_box(rig, (box){35, -12, 60, 12}, -1, 0);
    throng_spawn_def def = rig_people(rig, rig_destination(rig, (point){0, 35}));
    rig_bake(rig);
    int count = trial_count(trial, 100);
    group below = rig_spawn_block(rig, def, (point){0, -25}, count, 10, 1.2);
    throng_archetype_def upper = throng_default_archetype_def();
    upper.layer = 1;
    if (!may_touch) upper.collision_mask = 1u << upper.layer;
    def = rig_kind(rig, &upper, rig_destination(rig, (point){50, 0}));
    rig->height = (float)deck;
    group above = rig_spawn_block(rig, def, (point){-25, 0}, count, 5, 1.2);
    double mixed = 0, places = 0;
    while (rig->time < 12) {
        rig_run(rig, GLANCE);
        trial_picture_every(trial, rig, 3, GLANCE);
        FOR_EACH(i, below) mixed += fabs(rig->agents[i].height) > 0.01;
        FOR_EACH(i, above) mixed += rig->agents[i].at.x < 24 && fabs(rig->agents[i].height - deck) > 0.01;
    }
    FOR_EACH(i, below) places += rig->agents[i].at.x + 3 * rig->agents[i].at.z;
    figure(trial, "sightings on the wrong storey", mixed, EXACTLY, 0);
    figure(trial, "time until all arrive, s", rig->time + time_to_arrive(rig, rig_everyone(rig), 60), AT_MOST, 60);
    trial_close(trial, rig);
    return places / count;
}

void cross_over_and_under(trial *trial)
{
    double untouched = run_under_bridge(trial, false);
    figure(trial, "mean shift below due to the crowd above, m", fabs(run_under_bridge(trial, true) - untouched),
           AT_MOST, 1e-3);
}
