// Walls, and the routes round them.
#include "scenarios/scenarios.h"

static double required_flow(double door) { return door <= 1 ? 1.5 : door <= 2 ? 5 : 10; }

void leave_by_door(trial *trial)
{
    double half = trial->size / 2;
    plan plan = plan_room((box){-34, -17 - half, 56, 17 + half});
    plan_fill(&plan, (box){0, -99, 1, 99}, THRONG_TILE_SOLID);
    plan_fill(&plan, (box){0, -half, 1, half}, THRONG_TILE_OPEN);
    rig *rig = trial_open_on(trial, plan);
    throng_spawn_def def = rig_people(rig, rig_destination(rig, (point){42, 0}));
    group crowd = rig_spawn_square(rig, def, (point){-17, 0}, trial_count(trial, 500));

    double expected = crowd.count / required_flow(trial->size), first_out = INFINITY, worst = 0;
    int out = 0;
    while (out < crowd.count && rig->time < 1.25 * expected + 10) {
        rig_run(rig, GLANCE);
        trial_picture_every(trial, rig, round(expected / 6), GLANCE);
        worst = fmax(worst, overlap_percentile(rig, crowd, 0.99));
        out = 0;
        FOR_EACH(i, crowd) out += rig->agents[i].at.x > 1;
        if (out) first_out = fmin(first_out, rig->time);
    }
    trial->duration = rig->time;
    figure(trial, "agents a second", (out - 1) / (rig->time - first_out), AT_LEAST, required_flow(trial->size));
    figure(trial, "agents that get out", out, EXACTLY, crowd.count);
    figure(trial, "overlap p99 at its worst", worst, AT_MOST, 0.15);
    trial_close(trial, rig);
}

void meet_in_passage(trial *trial)
{
    plan plan = plan_room((box){-21, -7.5, 21, 7.5});
    plan_fill(&plan, (box){-5, -99, 5, 99}, THRONG_TILE_SOLID);
    plan_fill(&plan, (box){-5, -0.5, 5, 0.5}, THRONG_TILE_OPEN);
    rig *rig = trial_open_on(trial, plan);
    int count = trial_count(trial, 10);
    throng_spawn_def def = rig_people(rig, rig_destination(rig, (point){17, 0}));
    rig_spawn_square(rig, def, (point){-10, 0}, count);
    def.target = rig_destination(rig, (point){-17, 0});
    rig_spawn_square(rig, def, (point){10, 0}, count);
    for (int part = 0; part < 4; part++) {
        rig_run(rig, 15);
        trial_picture(trial, rig);
    }

    drift(rig, rig_everyone(rig));
    double unreported = 0, furthest = 0;
    for (int i = 0; i < rig->count; i++) {
        if (i < count ? rig->agents[i].at.x > 5 : rig->agents[i].at.x < -5) continue;
        unreported += rig_int(rig, i, THRONG_AGENT_TRAVEL) != THRONG_TRAVEL_BLOCKED;
        furthest = fmax(furthest, rig->agents[i].strayed);
    }
    figure(trial, "neither through nor reporting blocked", unreported, EXACTLY, 0);
    figure(trial, "furthest move of the stuck in 10 s, m", furthest, UNDER, STILL_DISTANCE);
    trial_close(trial, rig);
}

// The pillar is a square round the origin, on a tile's centre or corner as its side is odd or even.
static double time_past_pillar(trial *trial, bool with_pillar)
{
    const point goal = {10, 0};
    double half = trial->size / 2;
    plan plan = plan_room((box){-20 - half, -15 - half, 20 + half, 15 + half});
    if (with_pillar) plan_fill(&plan, (box){-half, -half, half, half}, THRONG_TILE_SOLID);
    rig *rig = trial_open_on(trial, plan);
    int walker = rig_spawn(rig, rig_people(rig, rig_destination(rig, goal)), (point){-trial_count(trial, 10), 0});
    double time = time_to_arrive(rig, rig_everyone(rig), 30);
    figure(trial, "distance left to go, m", distance(rig->agents[walker].at, goal), AT_MOST, ARRIVAL_REACH);
    trial_close(trial, rig);
    return time;
}

void pass_pillar(trial *trial)
{
    double unhindered = time_past_pillar(trial, false);
    figure(trial, "time with the pillar over time without", time_past_pillar(trial, true) / unhindered, AT_MOST, 1.3);
}

void walk_straight(trial *trial)
{
    const double reach = 100;
    // Where in its tile the walk starts depends on the variant.
    const point start = {0.5 + 3 * trial->variant->jitter, 0.5 * trial->variant->scale};
    rig *rig = trial_open_on(trial, plan_room((box){-110, -110, 110, 110}));
    throng_target_id destination = rig_destination(rig, start);
    int index = rig_spawn(rig, rig_people(rig, destination), start);
    const watched *walker = &rig->agents[index];
    double worst = 0, furthest_left = 0;
    for (int degrees = 0; degrees < 360; degrees += 5) {
        point goal = point_add(start, polar(reach, degrees * DEGREE));
        rig_must(rig, throng_target_destroy(rig->world, destination));
        destination = rig_destination(rig, goal);
        rig_write(rig, index, THRONG_AGENT_TARGET_OVERRIDE, &destination);
        rig_must(rig, throng_agent_relocate(rig->world, walker->id, frame_to_world(&rig->frame, start), 1));
        rig_look(rig);
        double walked = 0, deadline = rig->time + 60;
        while (distance(walker->at, goal) > ARRIVAL_REACH && rig->time < deadline) {
            point before = walker->at;
            rig_run(rig, GLANCE / 2);
            walked += distance(before, walker->at);
        }
        double left = distance(walker->at, goal);
        furthest_left = fmax(furthest_left, left);
        worst = fmax(worst, (walked + left) / reach);
    }
    figure(trial, "longest path over the straight line", worst, AT_MOST, 1.02);
    figure(trial, "most distance left to go, m", furthest_left, AT_MOST, ARRIVAL_REACH);
    trial_close(trial, rig);
}

// The corner is at the origin. The crowd comes along one face, and its destination lies along the other.
void round_corner(trial *trial)
{
    const double gate = 3;
    plan plan = plan_room((box){-60, -40, 40, 70});
    plan_fill(&plan, (box){-99, 0, 0, 99}, THRONG_TILE_SOLID);
    rig *rig = trial_open_on(trial, plan);
    throng_spawn_def def = rig_people(rig, rig_destination(rig, (point){4, 55}));
    group crowd = rig_spawn_square(rig, def, (point){-35, -17}, trial_count(trial, 500));

    double *offsets = allocate(crowd.count, sizeof *offsets);
    bool *passed = allocate(rig->count, sizeof *passed);
    int count = 0;
    while (count < crowd.count && rig->time < 120) {
        rig_run(rig, GLANCE);
        trial_picture_every(trial, rig, 8, GLANCE);
        FOR_EACH(i, crowd) {
            if (passed[i] || rig->agents[i].at.z < gate) continue;
            passed[i] = true;
            offsets[count++] = rig->agents[i].at.x;
        }
    }
    // Stragglers at the edges do not count as stream.
    double span = percentile(offsets, count, 0.95) - percentile(offsets, count, 0.05);
    free(passed);
    free(offsets);
    figure(trial, "width 3 m past the corner, in bodies", span / (2 * rig->agents[0].radius) + 1, AT_LEAST, 4);
    figure(trial, "agents that pass it", count, EXACTLY, crowd.count);
    trial_close(trial, rig);
}

// The target stands by the far wall of its pen, so the crowd must walk round to get nearest.
void target_walled_in(trial *trial)
{
    const point nearest_reachable = {6.4, 0.5};
    plan plan = plan_room((box){-35, -25, 25, 25});
    plan_fill(&plan, (box){-6, -6, 6, 6}, THRONG_TILE_SOLID);
    plan_fill(&plan, (box){-5, -5, 5, 5}, THRONG_TILE_OPEN);
    rig *rig = trial_open_on(trial, plan);
    rig_prey(rig, (point){3.5, 0.5});
    group crowd = rig_spawn_square(rig, rig_people(rig, NO_TARGET), (point){-22, 0}, trial_count(trial, 60));
    for (int part = 0; part < 4; part++) {
        rig_run(rig, 10);
        trial_picture(trial, rig);
    }
    figure(trial, "furthest move in 10 s, m", drift(rig, crowd), UNDER, STILL_DISTANCE);
    figure(trial, "agents that report no route", count_with(rig, crowd, THRONG_AGENT_TRAVEL, THRONG_TRAVEL_NO_ROUTE),
           EXACTLY, crowd.count);
    figure(trial, "nearest to the nearest reachable point, m", nearest_distance(rig, crowd, nearest_reachable), AT_MOST,
           1);
    figure(trial, "furthest from it, in packed radii",
           furthest_distance(rig, crowd, nearest_reachable) / packed_radius(crowd.count), AT_MOST, 3);
    trial_close(trial, rig);
}
