// Dense crowds on open ground.
#include "scenarios/scenarios.h"

#define CORE_RADIUS 10
#define CORE_COUNT 480
// Metres from the target.
#define FRONT_ROW 1.2

// Presses a ring on the origin for 10 s, and then watches its core for a second.
static group press_and_judge(trial *trial, rig *rig)
{
    group crowd = rig_spawn_ring(rig, rig_people(rig, NO_TARGET), ORIGIN, trial_count(trial, 10000), 5);
    trial->duration = INFINITY;
    for (int glance = 0; glance < 100; glance++) {
        rig_run(rig, GLANCE);
        trial_picture_every(trial, rig, 3, GLANCE);
        if (count_within(rig, crowd, ORIGIN, CORE_RADIUS) >= CORE_COUNT)
            trial->duration = fmin(trial->duration, rig->time);
    }
    figure(trial, "overlap p99 after 10 s", overlap_percentile(rig, crowd, 0.99), AT_MOST, 0.03);
    figure(trial, "agents within 10 m", count_within(rig, crowd, ORIGIN, CORE_RADIUS), AT_LEAST, CORE_COUNT);

    double moved = 0, moves = 0;
    for (int step = 0; step < trial->steps_per_second; step++) {
        rig_mark(rig);
        rig_step(rig);
        FOR_EACH(i, crowd) {
            if (point_length(rig->agents[i].mark) > CORE_RADIUS) continue;
            moved += rig->agents[i].strayed;
            moves++;
        }
    }
    figure(trial, "their mean move in a step, mm", 1000 * moved / moves, AT_MOST, 0.5);
    return crowd;
}

void press_on_target(trial *trial)
{
    rig *rig = trial_open(trial);
    rig->settings.dormancy.enabled = false;
    rig_apply_settings(rig);
    rig_prey(rig, ORIGIN);
    press_and_judge(trial, rig);
    trial_close(trial, rig);
}

// An agent is jammed when it moves less than 25 cm in a second.
static void judge_sleep(trial *trial, rig *rig, group crowd)
{
    rig_mark(rig);
    rig_run(rig, 1);
    double jammed = 0, asleep = 0;
    FOR_EACH(i, crowd) {
        if (rig->agents[i].strayed >= 0.25) continue;
        jammed++;
        asleep += rig_int(rig, i, THRONG_AGENT_DORMANT);
    }
    figure(trial, "share of the crowd that is jammed", jammed / crowd.count, AT_LEAST, 0.5);
    figure(trial, "share of the jammed that sleep", asleep / jammed, AT_LEAST, 0.8);
}

// The target runs off along +X, through the crowd, so the front row has only the room that its body leaves behind.
static void judge_front_row(trial *trial, rig *rig, group crowd, throng_target_id prey, double speed)
{
    rig_mark(rig);
    bool *woke = allocate(rig->count, sizeof *woke);
    for (int step = 0; step < trial->steps_per_second; step++) {
        rig_run_moving(rig, rig->settings.timestep, prey, (point){speed, 0});
        FOR_EACH(i, crowd) {
            if (point_length(rig->agents[i].mark) <= FRONT_ROW) woke[i] |= !rig_int(rig, i, THRONG_AGENT_DORMANT);
        }
    }
    double unwoken = 0, behind = 0, advance = 0;
    FOR_EACH(i, crowd) {
        const watched *agent = &rig->agents[i];
        if (point_length(agent->mark) > FRONT_ROW) continue;
        unwoken += !woke[i];
        // The others may merely have been shoved.
        if (agent->mark.x >= 0) continue;
        behind++;
        advance += agent->at.x - agent->mark.x;
    }
    free(woke);
    figure(trial, "front row agents that sleep on for 1 s", unwoken, EXACTLY, 0);
    figure(trial, "mean advance of those behind the target, m", advance / behind, AT_LEAST, 2 * STILL_DISTANCE);
}

typedef struct cover {
    point target;
    bool *covered;
} cover;

static void note_cover(const rig *rig, int agent, int other, void *context)
{
    const cover *cover = context;
    point at = rig->agents[agent].at;
    point way = point_sub(cover->target, at), offset = point_sub(rig->agents[other].at, at);
    if (point_dot(way, offset) > cos(60 * DEGREE) * point_length(way) * point_length(offset))
        cover->covered[agent] = true;
}

// An agent is in the open when no body is within 2 m and 60 degrees of its way. `since` holds when each was last seen
// awake or covered. Returns the longest that any has been neither.
static double longest_asleep_in_the_open(const rig *rig, group crowd, point target, double *since)
{
    cover cover = {target, allocate(rig->count, sizeof(bool))};
    visit_pairs(rig, crowd, 2, note_cover, &cover);
    double longest = 0;
    FOR_EACH(i, crowd) {
        if (cover.covered[i] || distance(rig->agents[i].at, target) <= 2 || !rig_int(rig, i, THRONG_AGENT_DORMANT))
            since[i] = rig->time;
        longest = fmax(longest, rig->time - since[i]);
    }
    free(cover.covered);
    return longest;
}

void sleep_and_wake(trial *trial)
{
    const double speed = 4, stride = 1.0 / 3;
    rig *rig = trial_open(trial);
    throng_target_id prey = rig_prey(rig, ORIGIN);
    group crowd = press_and_judge(trial, rig);
    judge_sleep(trial, rig, crowd);
    judge_front_row(trial, rig, crowd, prey, speed);

    point at = {speed, 0};
    double *since = allocate(rig->count, sizeof *since), longest = 0;
    FOR_EACH(i, crowd) since[i] = rig->time;
    // Far enough to leave the crowd.
    while (at.x < 60) {
        rig_run_moving(rig, stride, prey, (point){speed, 0});
        trial_picture_every(trial, rig, 4, stride);
        at.x += speed * stride;
        longest = fmax(longest, longest_asleep_in_the_open(rig, crowd, at, since));
    }
    free(since);
    figure(trial, "longest sleep in the open, s", longest, AT_MOST, 1.01);
    int leader = crowd.first;
    FOR_EACH(i, crowd) leader = rig->agents[i].at.x > rig->agents[leader].at.x ? i : leader;
    figure(trial, "speed of the leader, once outside, m/s", rig->agents[leader].velocity.x, AT_LEAST, 3);
    trial_close(trial, rig);
}

static double allowed_parting_time(double pile) { return pile <= 2 ? 1 : pile <= 40 ? 3 : 10; }

void spawn_on_one_point(trial *trial)
{
    rig *rig = trial_open(trial);
    // The near edge of the resting crowd is 30 m from the pile.
    point camp = {35, 0};
    group resting = rig_spawn_square(rig, rig_people(rig, rig_destination(rig, camp)), camp, 100);
    figure(trial, "the other crowd has come to rest, s", time_to_arrive(rig, resting, 30), AT_MOST, 30);
    rig_run(rig, 5);
    rig_mark(rig);

    throng_archetype_def aimless = throng_default_archetype_def();
    aimless.target_mask = 0;
    group pile = rig_spawn_pile(rig, rig_kind(rig, &aimless, NO_TARGET), ORIGIN, trial_count(trial, (int)trial->size));
    point *before = allocate(rig->count, sizeof *before);
    double start = rig->time, allowed = allowed_parting_time(trial->size), parted = INFINITY, fastest = 0;
    while (rig->time - start < 2 * allowed) {
        FOR_EACH(i, pile) before[i] = rig->agents[i].at;
        rig_step(rig);
        trial_picture_every(trial, rig, allowed / 2, rig->settings.timestep);
        FOR_EACH(i, pile) {
            double moved = distance(before[i], rig->agents[i].at) / rig->settings.timestep;
            fastest = fmax(fastest, fmax(moved, point_length(rig->agents[i].velocity)));
        }
        if (isinf(parted) && overlap_percentile(rig, pile, 1) < 0.1) parted = rig->time - start;
    }
    free(before);
    figure(trial, "time until every overlap is under 0.1, s", parted, AT_MOST, allowed);
    figure(trial, "top speed, in max speeds", fastest / aimless.movement.max_speed.max, AT_MOST, 2);
    figure(trial, "furthest move in the resting crowd, mm", 1000 * furthest_strayed(rig, resting), AT_MOST, 1);
    trial_close(trial, rig);
}

// The quadrants lie before, behind and on each side of the origin, as the crowd comes at it.
static bool origin_is_surrounded(const rig *rig, group crowd)
{
    unsigned held = 0;
    FOR_EACH(i, crowd) {
        point at = rig->agents[i].at;
        if (point_length(at) <= 1.5) held |= 1u << (2 * (at.x > at.z) + (at.x > -at.z));
    }
    return held == 15;
}

void surround_target(trial *trial)
{
    rig *rig = trial_open(trial);
    rig_prey(rig, ORIGIN);
    group crowd = rig_spawn_square(rig, rig_people(rig, NO_TARGET), (point){-15, 0}, trial_count(trial, 60));
    double surrounded = INFINITY;
    while (rig->time < 20) {
        rig_run(rig, GLANCE);
        trial_picture_every(trial, rig, 4, GLANCE);
        if (origin_is_surrounded(rig, crowd)) surrounded = fmin(surrounded, rig->time);
    }
    figure(trial, "time until each quadrant is held, s", surrounded, AT_MOST, 15);
    trial_close(trial, rig);
}

void chase_in_circles(trial *trial)
{
    const double radius = 15, speed = 4;
    rig *rig = trial_open(trial);
    point at = polar(radius, 0);
    throng_target_id prey = rig_prey(rig, at);
    group crowd = rig_spawn_ring(rig, rig_people(rig, NO_TARGET), at, trial_count(trial, 1000), 5);
    double worst = 0;
    while (rig->time < 30) {
        at = polar(radius, (rig->time + rig->settings.timestep) * speed / radius);
        rig_move_target(rig, prey, at);
        rig_step(rig);
        trial_picture_every(trial, rig, 6, rig->settings.timestep);
        worst = fmax(worst, overlap_percentile(rig, crowd, 0.99));
    }
    figure(trial, "overlap p99 in the worst step", worst, AT_MOST, 0.1);
    figure(trial, "agents within 10 m of the target at the end", count_within(rig, crowd, at, 10), AT_LEAST, 50);
    trial_close(trial, rig);
}

void boss_through_crowd(trial *trial)
{
    rig *rig = trial_open(trial);
    throng_spawn_def guards = rig_people(rig, NO_TARGET);
    guards.hold_position = true;
    group crowd = rig_spawn_square(rig, guards, ORIGIN, trial_count(trial, 2000));
    double edge = -rig->agents[crowd.first].at.x;

    throng_archetype_def def = throng_default_archetype_def();
    def.radius = 5;
    def.mass = 500;
    int boss = rig_spawn(rig, rig_kind(rig, &def, rig_destination(rig, (point){edge + 25, 0})), (point){-edge - 10, 0});
    double inside = 0;
    while (rig->agents[boss].at.x < edge && rig->time < 90) {
        rig_run(rig, GLANCE);
        trial_picture_every(trial, rig, 6, GLANCE);
        if (rig->agents[boss].at.x > -edge) inside += GLANCE;
    }
    double speed = (rig->agents[boss].at.x + edge) / inside;
    figure(trial, "share of its speed that the boss keeps", speed / def.movement.max_speed.max, AT_LEAST, 0.7);

    rig_run(rig, 15);
    double home = 0;
    FOR_EACH(i, crowd) home += distance(rig->agents[i].at, rig->agents[i].mark) <= 1;
    figure(trial, "share that end within 1 m of their post", home / crowd.count, AT_LEAST, 0.9);
    trial_close(trial, rig);
}
