#include "comparisons.h"

#include "support.h"

static double per_agent(const result *result) { return result->ns_per_agent_step; }
static double mean_step(const result *result) { return result->time.mean_ms; }
static double median_step(const result *result) { return result->time.median_ms; }
static double p99_step(const result *result) { return result->time.p99_ms; }
static double worst_step(const result *result) { return result->time.max_ms; }
static double bytes(const result *result) { return result->bytes_per_agent; }
static double all_bytes(const result *result) { return result->bytes_per_agent * result->entry.agents; }
static double megabytes(const result *result) { return all_bytes(result) / 1e6; }
static double hits_on_targets(const result *result) { return result->findings.hits_on_targets; }
static double hits_on_agents(const result *result) { return result->findings.hits_on_agents; }
static double target_distance(const result *result) { return result->findings.target_distance; }
static double distance_gained(const result *result) { return result->findings.distance_gained; }
static double update_bytes(const result *result) { return result->findings.bytes_per_agent; }
static double update_error(const result *result) { return result->findings.worst_error; }
static double unsplit(const result *result) { return 100 * result->findings.unsplit_share; }
static double speed_up(const result *result) { return result->findings.speed_up; }
static double overlap(const result *result) { return result->quality.overlap_p99; }
static double within_10m(const result *result) { return result->quality.within_10m; }

// clang-format off
// A workload's times are in floors: one floor is the floor's mean step on 10,000 agents.
#define ONE_FLOOR {mean_step, {"floor", "ring", 10000, 1}}
#define GAME(name) {"game", name, 0, 1}
#define WORKLOAD_COSTS(name, bound, mean, worst, memory) \
    {name, "The mean frame, in floors", bound, mean, {mean_step, GAME(name)}, ONE_FLOOR}, \
    {name, "The worst frame, in floors", bound, worst, {worst_step, GAME(name)}, ONE_FLOOR}, \
    {name, "Megabytes", bound, memory, {megabytes, GAME(name)}, {0}}

// A workload's quality may be 10% worse than that of version 0.1.0, which is the argument.
#define HITS_ON_TARGETS(name, released) \
    {name, "Hits on the targets", AT_LEAST, 0.9 * (released), {hits_on_targets, GAME(name)}, {0}}
#define HITS_ON_AGENTS(name, released) \
    {name, "Hits on agents", AT_LEAST, 0.9 * (released), {hits_on_agents, GAME(name)}, {0}}
#define TARGET_DISTANCE(name, released) \
    {name, "Mean metres to the nearest target", AT_MOST, 1.1 * (released), {target_distance, GAME(name)}, {0}}
#define DISTANCE_GAINED(name, released) \
    {name, "Mean metres gained on the nearest target", AT_LEAST, 0.9 * (released), {distance_gained, GAME(name)}, {0}}

#define TEN_TIMES(kind, title, contestant) \
    {kind, title, AT_MOST, 12, {median_step, {contestant, kind, 10000, 1}}, {median_step, {contestant, kind, 1000, 1}}}
#define OBSTACLE_COSTS(kind) \
    TEN_TIMES(kind, "Creating ten times as many", "create-all"), \
    TEN_TIMES(kind, "A step with ten times as many", "step-all"), \
    TEN_TIMES(kind, "A restore with ten times as many", "restore-all"), \
    TEN_TIMES(kind, "A shift of the origin with ten times as many", "shift-all")

// Entries take their turns in the order in which they first stand here, so close rivals come first.
const comparison comparisons[] = {
    {"floor", "Time against the floor's", AT_MOST, 1.4,
     {per_agent, {"full", "ring", 100000, 1}}, {per_agent, {"floor", "ring", 100000, 1}}},
    {"avx2", "Time against the floor's, both on AVX2", AT_MOST, 1.4,
     {per_agent, {"full-avx2", "ring", 100000, 1}}, {per_agent, {"floor-avx2", "ring", 100000, 1}}},
    {"boss", "Time with one boss against none", AT_MOST, 1.1,
     {per_agent, {"full", "boss", 100000, 1}}, {per_agent, {"full", "ring", 100000, 1}}},
    {"threads", "Speed on two threads against one", NO_GOAL, 0,
     {per_agent, {"full", "ring", 100000, 1}}, {per_agent, {"full", "ring", 100000, 2}}},
    {"threads", "The same against two separate worlds on a thread each", AT_LEAST, 0.85,
     {per_agent, {"twins", "ring", 100000, 2}}, {per_agent, {"full", "ring", 100000, 2}}},
    {"defaults", "Speed with the defaults against full", AT_LEAST, 1.7,
     {per_agent, {"full", "ring", 100000, 1}}, {per_agent, {"defaults", "ring", 100000, 1}}},
    {"defaults", "Overlap p99 with the defaults", AT_MOST, 0.03,
     {overlap, {"defaults", "ring", 100000, 1}}, {0}},
    {"defaults", "The same in a smaller ring, more of it jammed", AT_MOST, 0.03,
     {overlap, {"defaults", "ring", 10000, 1}}, {0}},
    {"defaults", "Agents within 10 m with the defaults", AT_LEAST, 480,
     {within_10m, {"defaults", "ring", 100000, 1}}, {0}},
    {"scatter", "Time scattered over 10 km against the ring", AT_MOST, 2,
     {per_agent, {"full", "scatter", 100000, 1}}, {per_agent, {"full", "ring", 100000, 1}}},
    {"city", "Time in the city against the ring", AT_MOST, 1.7,
     {per_agent, {"full", "city", 100000, 1}}, {per_agent, {"full", "ring", 100000, 1}}},
    {"city", "The city's p99 step against its median", AT_MOST, 2,
     {p99_step, {"full", "city", 100000, 1}}, {median_step, {"full", "city", 100000, 1}}},
    {"battle", "Time in a battle of two armies against the ring", AT_MOST, 2,
     {per_agent, {"full", "battle", 100000, 1}}, {per_agent, {"full", "ring", 100000, 1}}},
    {"orders", "The worst step after 200 orders against the median", AT_MOST, 3,
     {worst_step, {"full", "orders", 100000, 1}}, {median_step, {"full", "orders", 100000, 1}}},
    {"orders", "The same among fewer", AT_MOST, 3,
     {worst_step, {"full", "orders", 10000, 1}}, {median_step, {"full", "orders", 10000, 1}}},
    {"replica", "Bytes an agent in an update", AT_MOST, 4,
     {update_bytes, {"feed", "ring", 2000, 1}}, {0}},
    {"replica", "The worst error of a position, in metres", AT_MOST, 0.05,
     {update_error, {"feed", "ring", 2000, 1}}, {0}},
    {"terrain", "Time on a heightfield with obstacles against the ring", AT_MOST, 1.7,
     {per_agent, {"full", "terrain", 100000, 1}}, {per_agent, {"full", "ring", 100000, 1}}},
    {"mesh", "Time on several storeys against the ring", NO_GOAL, 0,
     {per_agent, {"full", "storeys", 2000, 1}}, {per_agent, {"full", "ring", 100000, 1}}},
    {"recast", "The bake's time against Recast's", AT_MOST, 1,
     {median_step, {"bake", "storeys", 2000, 1}}, {median_step, {"recast", "storeys", 2000, 1}}},
    {"area", "The bake's time for ten times the area", AT_MOST, 12,
     {median_step, {"bake", "terrain", 100000, 1}}, {median_step, {"bake", "terrain", 10000, 1}}},
    {"area", "Its memory", AT_MOST, 12,
     {all_bytes, {"bake", "terrain", 100000, 1}}, {all_bytes, {"bake", "terrain", 10000, 1}}},
    {"door", "Moving a door on ten times the area", AT_MOST, 1.5,
     {median_step, {"door", "terrain", 100000, 1}}, {median_step, {"door", "terrain", 10000, 1}}},
    {"instances", "Filling the instance buffer against a step", AT_MOST, 0.25,
     {per_agent, {"instances", "ring", 100000, 1}}, {per_agent, {"full", "ring", 100000, 1}}},
    {"recycler", "A recycler tick against a step", AT_MOST, 1,
     {median_step, {"recycler", "city", 100000, 1}}, {median_step, {"full", "city", 100000, 1}}},
    {"snapshot", "A snapshot against a step", AT_MOST, 1,
     {median_step, {"snapshot", "city", 100000, 1}}, {median_step, {"full", "city", 100000, 1}}},
    {"snapshot", "A restore against a step", AT_MOST, 1,
     {median_step, {"restore", "city", 100000, 1}}, {median_step, {"full", "city", 100000, 1}}},
    {"rays", "A short ray among a hundred times as many", AT_MOST, 2,
     {median_step, {"rays", "ring", 1000000, 1}}, {median_step, {"rays", "ring", 10000, 1}}},
    {"rays", "Its speed against Box2D's", AT_LEAST, 1,
     {median_step, {"box2d-rays", "ring", 1000000, 1}}, {median_step, {"rays", "ring", 1000000, 1}}},
    {"rays", "The same among fewer", AT_LEAST, 1,
     {median_step, {"box2d-rays", "ring", 10000, 1}}, {median_step, {"rays", "ring", 10000, 1}}},
    {"overlaps", "A small overlap among a hundred times as many", AT_MOST, 2,
     {median_step, {"overlaps", "ring", 1000000, 1}}, {median_step, {"overlaps", "ring", 10000, 1}}},
    {"overlaps", "Its speed against Box2D's", AT_LEAST, 1,
     {median_step, {"box2d-overlaps", "ring", 1000000, 1}}, {median_step, {"overlaps", "ring", 1000000, 1}}},
    {"overlaps", "The same among fewer", AT_LEAST, 1,
     {median_step, {"box2d-overlaps", "ring", 10000, 1}}, {median_step, {"overlaps", "ring", 10000, 1}}},
    {"pile", "A pile's worst step against the ring's median", AT_MOST, 10,
     {worst_step, {"full", "pile", 10000, 1}}, {median_step, {"full", "ring", 10000, 1}}},
    {"detour", "Speed against DetourCrowd", AT_LEAST, 25,
     {per_agent, {"detour", "ring", 10000, 1}}, {per_agent, {"full", "ring", 10000, 1}}},
    {"avoidance", "Speed against DetourCrowd with avoidance", NO_GOAL, 0,
     {per_agent, {"detour-avoiding", "ring", 10000, 1}}, {per_agent, {"full", "ring", 10000, 1}}},
    {"thousand", "Time per agent with a hundredth as many, on two threads", AT_MOST, 2,
     {per_agent, {"full", "ring", 1000, 2}}, {per_agent, {"full", "ring", 100000, 1}}},
    {"box2d", "Speed against Box2D", AT_LEAST, 25,
     {per_agent, {"box2d", "ring", 100000, 1}}, {per_agent, {"full", "ring", 100000, 1}}},
    {"million", "Time per agent with ten times as many", AT_MOST, 1.3,
     {per_agent, {"full", "ring", 1000000, 1}}, {per_agent, {"full", "ring", 100000, 1}}},
    {"million", "Bytes an agent", AT_MOST, 256,
     {bytes, {"full", "ring", 1000000, 1}}, {0}},
    {"horde", "Ring, defaults, two threads, against the floor", AT_MOST, 0.5,
     {per_agent, {"defaults", "ring", 1000000, 2}}, {per_agent, {"floor", "ring", 100000, 1}}},
    {"metropolis", "City, defaults, two threads, against the floor", AT_MOST, 0.5,
     {per_agent, {"defaults", "city", 1000000, 2}}, {per_agent, {"floor", "ring", 100000, 1}}},
    {"metropolis", "Its p99 step against its median", AT_MOST, 1.5,
     {p99_step, {"defaults", "city", 1000000, 2}}, {median_step, {"defaults", "city", 1000000, 2}}},
    {"metropolis-avx2", "The city against the floor, both on AVX2", AT_MOST, 0.5,
     {per_agent, {"defaults-avx2", "city", 1000000, 2}}, {per_agent, {"floor-avx2", "ring", 100000, 1}}},
    {"split", "Per cent of the ring's work that threads cannot share", AT_MOST, 3,
     {unsplit, {"split", "ring", 1000000, 1}}, {0}},
    {"split", "The speed-up that its tasks allow on 16 cores", NO_GOAL, 0,
     {speed_up, {"split", "ring", 1000000, 1}}, {0}},
    {"split", "Per cent of the city's work that threads cannot share", AT_MOST, 3,
     {unsplit, {"split", "city", 1000000, 1}}, {0}},
    {"split", "The speed-up that its tasks allow on 16 cores", NO_GOAL, 0,
     {speed_up, {"split", "city", 1000000, 1}}, {0}},
    {"tile", "One tile's edit on a map of 64 times the area", AT_MOST, 1.25,
     {median_step, {"tile-edit", "tiles", 4096 * 4096, 1}}, {median_step, {"tile-edit", "tiles", 512 * 512, 1}}},
    OBSTACLE_COSTS("modifiers"),
    OBSTACLE_COSTS("props"),
    OBSTACLE_COSTS("crates"),
    {"blast", "The frame of a blast that kills all, against a step", AT_MOST, 5,
     {median_step, {"blast", "ring", 100000, 1}}, {median_step, {"full", "ring", 100000, 1}}},
    {"blast", "The same with four feeds", AT_MOST, 5,
     {median_step, {"blast-feeds", "ring", 100000, 1}}, {median_step, {"full", "ring", 100000, 1}}},
    {"spawn", "Spawning five on any reachable ground, against a step", AT_MOST, 1,
     {worst_step, {"script", "reinforcements", 0, 1}}, {median_step, GAME("reinforcements")}},
    {"climbing", "A crowd that piles up, against one that cannot", AT_MOST, 3,
     {mean_step, GAME("climbing")}, {mean_step, GAME("walled-in")}},
    WORKLOAD_COSTS("plaza", AT_MOST, 0.4, 1.5, 15),
    HITS_ON_TARGETS("plaza", 30),
    TARGET_DISTANCE("plaza", 25.8),
    WORKLOAD_COSTS("town", AT_MOST, 1, 3, 15),
    HITS_ON_TARGETS("town", 124),
    DISTANCE_GAINED("town", 37.9),
    WORKLOAD_COSTS("storeys", AT_MOST, 2.5, 6, 80),
    HITS_ON_TARGETS("storeys", 171),
    TARGET_DISTANCE("storeys", 33.9),
    WORKLOAD_COSTS("menagerie", AT_MOST, 1.6, 4, 5),
    HITS_ON_TARGETS("menagerie", 81),
    DISTANCE_GAINED("menagerie", 19.9),
    WORKLOAD_COSTS("turrets", AT_MOST, 1.5, 4, 10),
    HITS_ON_AGENTS("turrets", 280),
    WORKLOAD_COSTS("builder", AT_MOST, 4, 12, 100),
    HITS_ON_TARGETS("builder", 51),
    DISTANCE_GAINED("builder", 22.0),
    WORKLOAD_COSTS("war", AT_MOST, 7, 15, 10),
    HITS_ON_AGENTS("war", 2656),
    WORKLOAD_COSTS("maze", NO_GOAL, 0, 0, 0),
    HITS_ON_AGENTS("maze", 2955),
    WORKLOAD_COSTS("skirmish", NO_GOAL, 0, 0, 0),
    HITS_ON_AGENTS("skirmish", 1155),
    WORKLOAD_COSTS("raid", NO_GOAL, 0, 0, 0),
    HITS_ON_TARGETS("raid", 190),
    TARGET_DISTANCE("raid", 11.8),
};
// clang-format on
const int comparison_count = COUNT_OF(comparisons);

static const result *enter_scaled(race *race, entry entry, int agents)
{
    int64_t scaled = (int64_t)entry.agents * agents / STANDARD_AGENTS;
    entry.agents = scaled > 1 ? (int)scaled : 1;
    return race_enter(race, entry);
}

figure figure_enter(race *race, const comparison *comparison, int agents)
{
    if (find_contestant(comparison->top.entry.contestant)->fixed_size) agents = STANDARD_AGENTS;
    figure figure = {comparison, enter_scaled(race, comparison->top.entry, agents), NULL};
    if (comparison->bottom.metric) figure.bottom = enter_scaled(race, comparison->bottom.entry, agents);
    return figure;
}

double figure_value(const figure *figure)
{
    double top = figure->comparison->top.metric(figure->top);
    return figure->bottom ? top / figure->comparison->bottom.metric(figure->bottom) : top;
}

bool figure_is_met(const figure *figure)
{
    double value = figure_value(figure), goal = figure->comparison->goal;
    return figure->comparison->bound == AT_MOST ? value <= goal : value >= goal;
}
