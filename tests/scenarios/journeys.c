// Agents with somewhere to go, and others in their way.
#include "scenarios/scenarios.h"

static throng_spawn_def runners(rig *rig, float speed, throng_target_id destination)
{
    throng_archetype_def def = throng_default_archetype_def();
    def.movement.max_speed = (throng_range){speed, speed};
    return rig_kind(rig, &def, destination);
}

static void judge_end(trial *trial, const rig *rig, int agent, point destination)
{
    figure(trial, "distance left to go, m", distance(rig->agents[agent].at, destination), AT_MOST, ARRIVAL_REACH);
}

void swap_places(trial *trial)
{
    const point west = {-5, 0}, east = {5, 0};
    rig *rig = trial_open(trial);
    throng_spawn_def def = rig_people(rig, rig_destination(rig, east));
    int eastbound = rig_spawn(rig, def, west);
    def.target = rig_destination(rig, west);
    int westbound = rig_spawn(rig, def, east);
    figure(trial, "time until both arrive, s", time_to_arrive(rig, rig_everyone(rig), 20), AT_MOST, 6);
    judge_end(trial, rig, eastbound, east);
    judge_end(trial, rig, westbound, west);
    trial_close(trial, rig);
}

void counterflow(trial *trial)
{
    rig *rig = trial_open_on(trial, plan_room((box){-30, -5, 30, 5}));
    int count = trial_count(trial, 200);
    double centre = 30 - ceil(count / 10.0) * 0.95 / 2;
    throng_spawn_def def = rig_people(rig, rig_destination(rig, (point){28, 0}));
    group eastbound = rig_spawn_block(rig, def, (point){0.2 - centre, 0}, count, 10, 0.95);
    def.target = rig_destination(rig, (point){-28, 0});
    group westbound = rig_spawn_block(rig, def, (point){centre - 0.2, 0}, count, 10, 0.95);

    double share = 0;
    while (share < 0.95 && rig->time < 90) {
        rig_run(rig, GLANCE);
        trial_picture_every(trial, rig, 8, GLANCE);
        int past = 0;
        FOR_EACH(i, eastbound) past += rig->agents[i].at.x >= 10;
        FOR_EACH(i, westbound) past += rig->agents[i].at.x <= -10;
        share = (double)past / rig->count;
    }
    figure(trial, "share that get 10 m past the middle", share, AT_LEAST, 0.95);
    figure(trial, "time taken, s", rig->time, AT_MOST, 60);
    trial_close(trial, rig);
}

void pass_immovable_row(trial *trial)
{
    const point goal = {5, 0};
    rig *rig = trial_open(trial);
    throng_archetype_def post = throng_default_archetype_def();
    post.immovable = true;
    rig->jitter = 0;
    group row = rig_spawn_block(rig, rig_kind(rig, &post, NO_TARGET), ORIGIN, 11, 11, 2 * post.radius);
    int walker = rig_spawn(rig, rig_people(rig, rig_destination(rig, goal)), (point){-5, 0});
    rig_mark(rig);
    figure(trial, "time to arrive, s", time_to_arrive(rig, (group){walker, 1}, 30), AT_MOST, 12);
    judge_end(trial, rig, walker, goal);
    figure(trial, "furthest move in the row, m", furthest_strayed(rig, row), EXACTLY, 0);
    trial_close(trial, rig);
}

void gather_at_destination(trial *trial)
{
    rig *rig = trial_open(trial);
    group crowd =
        rig_spawn_square(rig, rig_people(rig, rig_destination(rig, ORIGIN)), (point){-30, 0}, trial_count(trial, 200));
    trial->duration = time_to_arrive(rig, crowd, 60);
    trial_picture(trial, rig);
    figure(trial, "time until all arrive, s", trial->duration, AT_MOST, 60);
    figure(trial, "furthest move in the next 10 s, m", drift(rig, crowd), UNDER, STILL_DISTANCE);
    figure(trial, "agents with one arrival event", count_with_arrivals(rig, crowd, 1), EXACTLY, crowd.count);
    figure(trial, "furthest from the destination, in packed radii",
           furthest_distance(rig, crowd, ORIGIN) / packed_radius(crowd.count), AT_MOST, 2.5);
    trial_close(trial, rig);
}

void stop_from_speed(trial *trial)
{
    rig *rig = trial_open(trial);
    int index = rig_spawn(rig, runners(rig, 50, rig_destination(rig, ORIGIN)), (point){-trial_count(trial, 300), 0});
    const watched *runner = &rig->agents[index];
    double fastest = 0, overshoot = -INFINITY;
    while (rig->time < 20) {
        rig_step(rig);
        fastest = fmax(fastest, point_length(runner->velocity));
        overshoot = fmax(overshoot, runner->at.x);
    }
    figure(trial, "top speed, m/s", fastest, AT_LEAST, 49);
    figure(trial, "overshoot, m", overshoot, UNDER, runner->radius);
    figure(trial, "arrival events", runner->arrivals, EXACTLY, 1);
    judge_end(trial, rig, index, ORIGIN);
    trial_close(trial, rig);
}

void overtake(trial *trial)
{
    rig *rig = trial_open(trial);
    // Further than the fast ones can run.
    throng_target_id destination = rig_destination(rig, (point){250, 0});
    group slow = rig_spawn_square(rig, runners(rig, 2, destination), ORIGIN, trial_count(trial, 200));
    group fast = rig_spawn_square(rig, runners(rig, 6, destination), (point){-17, 0}, trial_count(trial, 50));
    double share = 0;
    while (share < 0.5 && rig->time < 40) {
        rig_run(rig, GLANCE);
        trial_picture_every(trial, rig, 4, GLANCE);
        double front = -INFINITY, ahead = 0;
        FOR_EACH(i, slow) front = fmax(front, rig->agents[i].at.x);
        FOR_EACH(i, fast) ahead += rig->agents[i].at.x > front;
        share = ahead / fast.count;
    }
    figure(trial, "share of the fast ahead of all the slow", share, AT_LEAST, 0.5);
    figure(trial, "time taken, s", rig->time, AT_MOST, 30);
    trial_close(trial, rig);
}
