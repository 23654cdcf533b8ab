// Compares two worlds part by part, and describes the first 32-bit word or hash that differs.
#include "debug/compare_worlds.h"

#include "base/hash.h"
#include "world/settings.h"
#include "world/world.h"

#include <inttypes.h>
#include <stdio.h>

// How a 32-bit word is shown: in hexadecimal, as a float, as a fixed-point length in metres, or as an integer.
typedef enum word_format { WORD_BITS, WORD_FLOAT, WORD_FIXED, WORD_INT } word_format;

static void describe_word(char *text, const void *word, word_format format)
{
    uint32_t bits;
    memcpy(&bits, word, sizeof bits);
    if (format == WORD_BITS)
        (void)snprintf(text, THRONG_NAME_SIZE, "0x%08" PRIx32, bits);
    else
        (void)snprintf(text, THRONG_NAME_SIZE, "%.10g",
                       format == WORD_FLOAT ? float_from_bits(bits)
                                            : (double)(int32_t)bits / (format == WORD_FIXED ? FIXED_PER_METRE : 1));
}

// Every compare_ function returns whether its two sides differ, and then describes the first difference in `found`.
static bool compare_words(throng_difference *found, const char *name, const void *first, const void *second,
                          size_t size, word_format format)
{
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        if (memcmp((const char *)first + at, (const char *)second + at, sizeof(uint32_t)) == 0) continue;
        (void)snprintf(found->field, sizeof found->field, "%s", name);
        describe_word(found->values[0], (const char *)first + at, format);
        describe_word(found->values[1], (const char *)second + at, format);
        found->found = true;
        return true;
    }
    return false;
}

static bool compare_hashes(throng_difference *found, const char *name, uint64_t first, uint64_t second)
{
    if (first == second) return false;
    (void)snprintf(found->field, sizeof found->field, "%s", name);
    (void)snprintf(found->values[0], THRONG_NAME_SIZE, "hash %016" PRIx64, first);
    (void)snprintf(found->values[1], THRONG_NAME_SIZE, "hash %016" PRIx64, second);
    found->found = true;
    return true;
}

// Compares two defs field by field, under the dotted path `prefix`.
static bool compare_rows(throng_difference *found, const char *prefix, const throng_param_table *table,
                         const char *first, const char *second)
{
    for (const throng_param *row = table->rows; row < table->rows + table->count; row++) {
        if (row->type == THRONG_PARAM_OPAQUE || row->type == THRONG_PARAM_NAME) continue;
        char path[2 * THRONG_NAME_SIZE];
        (void)snprintf(path, sizeof path, "%.63s.%.63s", prefix, row->name);
        bool is_float =
            row->type == THRONG_PARAM_FLOAT || row->type == THRONG_PARAM_RANGE || row->type == THRONG_PARAM_VEC3;
        if (row->type == THRONG_PARAM_GROUP
                ? compare_rows(found, path, row->table, first + row->offset, second + row->offset)
                : compare_words(found, path, first + row->offset, second + row->offset, row->size,
                                is_float ? WORD_FLOAT : WORD_INT))
            return true;
    }
    return false;
}

// Compares what the game sets: the seed, settings, archetypes, targets and colliders, and also the step count.
static bool compare_inputs(throng_difference *found, const throng_world *a, const throng_world *b)
{
    const crowd *first = &a->crowd, *second = &b->crowd;
    const throng_settings settings[] = {thg_simulation_settings(&a->settings), thg_simulation_settings(&b->settings)};
    char name[THRONG_NAME_SIZE];
    if (compare_words(found, "step_count", &a->step_count, &b->step_count, sizeof a->step_count, WORD_INT) ||
        compare_words(found, "seed", first->salts, second->salts, sizeof first->salts, WORD_BITS) ||
        compare_rows(found, "settings", &thg_settings_table, (const char *)&settings[0], (const char *)&settings[1]))
        return true;
    for (int32_t i = 0; i < min_int(first->archetypes.declared_count, second->archetypes.declared_count); i++) {
        (void)snprintf(name, sizeof name, "archetypes.%d", i + 1);
        if (compare_rows(found, name, &thg_archetype_def_table, (const char *)&first->archetypes.items[i].def,
                         (const char *)&second->archetypes.items[i].def))
            return true;
    }
    FOR_EACH_INDEX(index, &first->targets) {
        (void)snprintf(name, sizeof name, "targets.%" PRIu32, index);
        if (id_pool_in_use(&second->targets.ids, index) &&
            compare_rows(found, name, &thg_target_def_table, (const char *)&first->targets.items[index].def,
                         (const char *)&second->targets.items[index].def))
            return true;
    }
    return compare_hashes(found, "colliders", thg_colliders_hash(0, &a->colliders),
                          thg_colliders_hash(0, &b->colliders));
}

// Compares the agents at one index of the id pool. The fields that a reader is likeliest to recognise come first.
static bool compare_agent(throng_difference *found, const agents *a, const agents *b, uint32_t index)
{
    const uint32_t generations[] = {id_pool_in_use(&a->ids, index) ? a->ids.generations[index] : 0,
                                    id_pool_in_use(&b->ids, index) ? b->ids.generations[index] : 0};
    found->agent = (throng_agent_id){index, generations[0] ? generations[0] : generations[1]};
    if (compare_words(found, "generation (0 when dead)", &generations[0], &generations[1], sizeof *generations,
                      WORD_INT))
        return true;
    if (!generations[0]) return false;
    const body *bodies[] = {&a->now.bodies[a->ids.links[index]], &b->now.bodies[b->ids.links[index]]};
    const steering_state *steering[] = {&a->now.steering_states[a->ids.links[index]],
                                        &b->now.steering_states[b->ids.links[index]]};
#define COMPARE_MEMBER(name, pair, member, format) \
    compare_words(found, name, &(pair)[0]->member, &(pair)[1]->member, sizeof(pair)[0]->member, format)
#define OR_COMPARE_ARRAY(type, name)                                               \
    || compare_words(found, #name, &a->name[index], &b->name[index], sizeof(type), \
                     WORD_BITS) // NOLINT(bugprone-macro-parentheses)
    return COMPARE_MEMBER("position.x", bodies, x, WORD_FIXED) || COMPARE_MEMBER("position.y", bodies, y, WORD_FLOAT) ||
           COMPARE_MEMBER("position.z", bodies, z, WORD_FIXED) ||
           COMPARE_MEMBER("velocity.x", bodies, velocity.x, WORD_FLOAT) ||
           COMPARE_MEMBER("velocity.z", bodies, velocity.z, WORD_FLOAT) ||
           compare_words(found, "health lost", &a->gameplay_states[index].damage_taken,
                         &b->gameplay_states[index].damage_taken, sizeof(float), WORD_FLOAT) ||
           COMPARE_MEMBER("speed_multiplier", steering, speed_multiplier, WORD_FLOAT) ||
           COMPARE_MEMBER("heading", bodies, heading, WORD_BITS) ||
           COMPARE_MEMBER("status", bodies, status, WORD_BITS) ||
           COMPARE_MEMBER("facing", steering, facing, WORD_BITS) ||
           compare_words(found, "timers and flags", steering[0], steering[1], sizeof(steering_state), WORD_BITS)
               INDEXED_AGENT_ARRAYS(OR_COMPARE_ARRAY) ||
           compare_words(found, "foe, scale, clip or variant", read_agent_extras(a, index), read_agent_extras(b, index),
                         sizeof(agent_extras), WORD_BITS);
}

static bool compare_agents(throng_difference *found, const agents *a, const agents *b)
{
    for (int32_t index = 0; index < max_int(a->ids.used, b->ids.used); index++)
        if (compare_agent(found, a, b, (uint32_t)index)) return true;
    found->agent = (throng_agent_id){0};
    return false;
}

static uint64_t navigation_hash(const throng_world *world)
{
    return world->navigator ? thg_navigator_hash(0, world->navigator) : 0;
}

throng_difference thg_compare_worlds(const throng_world *first, const throng_world *second)
{
    throng_difference found = {0};
    (void)(compare_inputs(&found, first, second) ||
           compare_agents(&found, &first->crowd.agents, &second->crowd.agents) ||
           compare_hashes(&found, "flow modifiers", thg_modifiers_hash(0, &first->modifiers),
                          thg_modifiers_hash(0, &second->modifiers)) ||
           compare_hashes(&found, "combat, props, views or population", thg_gameplay_hash(0, &first->gameplay),
                          thg_gameplay_hash(0, &second->gameplay)) ||
           compare_hashes(&found, "surface or flow fields", navigation_hash(first), navigation_hash(second)) ||
           compare_hashes(&found, "targets, orders, rebakes, points of interest or free ids", thg_world_hash(first),
                          thg_world_hash(second)));
    return found;
}
