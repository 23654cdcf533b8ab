// Sorts agents into the classes of a colouring, and gives each class its name and colour.
#include "render/colouring.h"

#include "vector.h"

enum { SPEED_CLASSES = 5, MAX_CLASSES = 255 };

uint32_t colouring_class_colour(const appearance *appearance, throng_picture_colouring colouring, int32_t index)
{
    if (colouring == THRONG_COLOUR_ARCHETYPE && (size_t)index < appearance->colours.count &&
        appearance->colours.items[index])
        return appearance->colours.items[index];
    static const uint32_t palette[] = {0x9be564ff, 0xffb02eff, 0xff5a6eff, 0xc792ffff,
                                       0x4fe0d0ff, 0xf5e663ff, 0xff8fd0ff, 0xc8cdd8ff};
    static const uint32_t speeds[SPEED_CLASSES] = {0xff5a6eff, 0xff9a3eff, 0xf5e663ff, 0x9be564ff, 0x4fe0d0ff};
    return colouring == THRONG_COLOUR_SPEED ? speeds[index % SPEED_CLASSES]
                                            : palette[(size_t)index % COUNT_OF(palette)];
}

bool colouring_class_name(const throng_world *world, throng_picture_colouring colouring, int32_t index,
                          char name[THRONG_NAME_SIZE])
{
    static const char *const rest_states[] = {"awake", "dormant", "surrendered"};
    static const char *const speeds[SPEED_CLASSES] = {"to 20%", "to 40%", "to 60%", "to 80%", "to max speed"};
    throng_archetype_def archetype = throng_default_archetype_def();
    throng_target_def target = throng_default_target_def();
    throng_target_id targets[MAX_CLASSES];
    const char *found = NULL;
    switch (colouring) {
    case THRONG_COLOUR_STATE: found = throng_agent_state_name(index); break;
    case THRONG_COLOUR_TRAVEL: found = throng_travel_name(index); break;
    case THRONG_COLOUR_LOD: found = throng_lod_tier_name(index); break;
    case THRONG_COLOUR_REST: found = (size_t)index < COUNT_OF(rest_states) ? rest_states[index] : NULL; break;
    case THRONG_COLOUR_SPEED: found = index < SPEED_CLASSES ? speeds[index] : NULL; break;
    case THRONG_COLOUR_TARGET:
        if (!index) found = "no target";
        if (index && index <= MAX_CLASSES && index <= throng_targets_list(world, targets, MAX_CLASSES) &&
            throng_target_get(world, targets[index - 1], &target, NULL) == THRONG_OK)
            found = target.name;
        break;
    default:
        if (throng_archetype_get(world, (throng_archetype_id){(uint32_t)index + 1}, &archetype, NULL) == THRONG_OK)
            found = archetype.name;
    }
    if (found) (void)snprintf(name, THRONG_NAME_SIZE, "%s", *found ? found : "(no name)");
    return found != NULL;
}

// An agent's id, and the one or two fields that a colouring reads.
typedef struct agent_fields {
    throng_agent_id id;
    union {
        int32_t number;
        vec3 velocity;
        throng_target_id target;
    } first;
    union {
        throng_bool surrendered;
        float max_speed;
    } second;
} agent_fields;

void colouring_classify(const throng_world *world, throng_picture_colouring colouring, class_list *classes)
{
    static const throng_agent_field fields[][2] = {
        [THRONG_COLOUR_STATE] = {THRONG_AGENT_STATE},
        [THRONG_COLOUR_SPEED] = {THRONG_AGENT_VELOCITY, THRONG_AGENT_MAX_SPEED},
        [THRONG_COLOUR_TRAVEL] = {THRONG_AGENT_TRAVEL},
        [THRONG_COLOUR_REST] = {THRONG_AGENT_DORMANT, THRONG_AGENT_SURRENDERED},
        [THRONG_COLOUR_LOD] = {THRONG_AGENT_LOD_TIER},
        [THRONG_COLOUR_TARGET] = {THRONG_AGENT_TARGET}};
    int32_t count = throng_agent_count(world);
    agent_fields *agents = check_alloc(calloc((size_t)count + 1, sizeof *agents));
    throng_agents_read(world, NULL, 0, count, THRONG_AGENT_ID, &agents->id, sizeof *agents, NULL);
    throng_agents_read(world, NULL, 0, count, fields[colouring][0], &agents->first, sizeof *agents, NULL);
    if (fields[colouring][1])
        throng_agents_read(world, NULL, 0, count, fields[colouring][1], &agents->second, sizeof *agents, NULL);
    throng_target_id targets[MAX_CLASSES];
    int32_t target_count = throng_targets_list(world, targets, MAX_CLASSES);
    for (const agent_fields *agent = agents; agent < agents + count; agent++) {
        int32_t index = agent->first.number;
        if (colouring == THRONG_COLOUR_REST && !index) index = 2 * agent->second.surrendered;
        if (colouring == THRONG_COLOUR_SPEED)
            index = (int32_t)fminf(SPEED_CLASSES * vec3_length(agent->first.velocity) /
                                       fmaxf(agent->second.max_speed, 1e-6f),
                                   SPEED_CLASSES - 1);
        if (colouring == THRONG_COLOUR_TARGET) {
            index = agent->first.target.generation ? (target_count < MAX_CLASSES ? target_count : MAX_CLASSES) : 0;
            while (index && targets[index - 1].index != agent->first.target.index) index--;
        }
        if (agent->id.index >= classes->count) LIST_RESIZE(*classes, (size_t)agent->id.index + 1);
        classes->items[agent->id.index] = (uint8_t)index;
    }
    free(agents);
}
