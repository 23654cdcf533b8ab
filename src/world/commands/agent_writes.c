// The command that writes one field of some agents. What is particular to a field is in its descriptor.
#include "base/error.h"
#include "world/agent_fields.h"
#include "world/command.h"
#include "world/step.h"
#include "world/world.h"

// Fills in the agent and the value of one element of a write command.
FORCE_INLINE void load_element(agent_write *write, command_array ids, command_array values, int32_t element)
{
    write->element = element;
    write->slot = (int32_t)write->world->crowd.agents.ids.links[agent_at(ids, element).index];
    // Each size is spelt out, so that the copy is a plain load.
    if (values.element_size == sizeof write->value.number)
        strided_get(values.elements, element, &write->value, sizeof write->value.number);
    else if (values.element_size == sizeof write->value.bits)
        strided_get(values.elements, element, &write->value, sizeof write->value.bits);
    else
        strided_get(values.elements, element, &write->value, sizeof write->value.vec3);
}

static bool changes_agent(const agent_field_descriptor *field, const agent_write *write)
{
    return !field->is_unchanged || !field->is_unchanged(write);
}

// Counts the archetype variants that a write would bring into use. A variant that exists but is unused counts too,
// since its place could be given to another first.
static int32_t count_needed_variants(throng_world *world, const agent_field_descriptor *field, const command *command)
{
    archetype_variant seen[THRONG_MAX_ARCHETYPES], last = {-1, 0, 0};
    agent_write write = {.world = world};
    int32_t seen_count = 0, needed = 0;
    for (int32_t i = 0; i < command->arrays[0].count && seen_count < THRONG_MAX_ARCHETYPES; i++) {
        load_element(&write, command->arrays[0], command->arrays[1], i);
        archetype_variant next = field->next_variant(&write);
        bool is_seen = (!next.size_step && !next.drive) || same_variant(next, last);
        for (int32_t k = 0; !is_seen && k < seen_count; k++) is_seen = same_variant(next, seen[k]);
        last = next;
        if (is_seen) continue;
        seen[seen_count++] = next;
        // A variant that is both scaled and driven needs its undriven twin as well.
        needed += 1 + (next.drive && next.size_step);
    }
    return needed;
}

static throng_status reserve_for_write(throng_world *world, const agent_field_descriptor *field, const command *command)
{
    int32_t count = command->arrays[0].count;
    if (field->reserve && !field->reserve(world, count))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for that field of %d agents", count);
    if (!field->next_variant) return THRONG_OK;
    return thg_archetypes_reserve_variants(&world->crowd.archetypes, &world->heap,
                                           count_needed_variants(world, field, command), &world->error);
}

// Checks every value and reserves memory before it changes any agent, so that a refused write changes nothing.
static throng_status apply_write(throng_world *world, const command *command)
{
    const agent_field_arguments *arguments = command->arguments;
    const agent_field_descriptor *field = thg_find_agent_field(arguments->field);
    command_array ids = command->arrays[0], values = command->arrays[1];
    if (!field->apply)
        return FAIL(&world->error, THRONG_ERROR_ARGUMENT, "field is %s, which can only be read", field->name);
    TRY(thg_check_agents(ids, &world->crowd.agents, &world->error));

    agent_write write = {.world = world, .error = &world->error};
    bool changes_any = false;
    for (int32_t i = 0; i < values.count; i++) {
        load_element(&write, ids, values, i);
        if (field->range.noun) TRY(check_value_range(&write, field->range, write.value.number));
        if (field->validate) TRY(field->validate(&write));
        changes_any = changes_any || changes_agent(field, &write);
    }
    if (!changes_any) return THRONG_OK;
    TRY(reserve_for_write(world, field, command));

    const crowd_step step = thg_world_make_crowd_step(world);
    write.step = &step;
    for (int32_t i = 0; i < ids.count; i++) {
        load_element(&write, ids, values, i);
        if (changes_agent(field, &write)) field->apply(&write);
    }
    return THRONG_OK;
}

const command_kind thg_write_agents_command = {OP_WRITE_AGENTS, &thg_agent_field_arguments_table, apply_write};
