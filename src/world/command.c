#include "world/command.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "world/recording.h"

// A command has at most one array that converts.
static throng_status convert_array(throng_world *world, command_array *array)
{
    size_t floats = array->element_size / sizeof(float);
    if (!array->name || !array->measure || !array->count) return THRONG_OK;
    if ((size_t)array->count > INT32_MAX / floats ||
        !LIST_RESERVE(&world->converted, &world->heap, array->count * (int32_t)floats))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory to convert %d %s", array->count, array->name);
    for (int32_t i = 0; i < array->count; i++) {
        float *element = world->converted.items + (size_t)i * floats;
        strided_get(array->elements, i, element, array->element_size);
        measure_in(world->units, array->measure, element);
    }
    array->elements = (strided){world->converted.items, array->element_size};
    return THRONG_OK;
}

throng_status command_run(throng_world *world, const command *command)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    const command_kind *kind = command->kind;
    const units game = command->is_in_metres ? (units){0} : world->units;
    struct command checked = *command;
    uint64_t arguments[MAX_ARGUMENTS_SIZE / sizeof(uint64_t)];
    if (kind->table) {
        if (kind->table->size > sizeof arguments)
            return FAIL(&world->error, THRONG_ERROR_LIMIT, "a throng_%s does not fit in a command", kind->table->name);
        TRY(import_def(game, kind->table, command->arguments, arguments, &world->error));
        checked.arguments = arguments;
    }
    for (int i = 0; i < COMMAND_ARRAYS; i++)
        if (command->arrays[i].name) TRY(check_array(command->arrays[i], true, &world->error));

    float_mode caller = float_mode_enter();
    throng_status status = THRONG_OK;
    for (int i = 0; units_are_own(game) && status == THRONG_OK && i < COMMAND_ARRAYS; i++)
        status = convert_array(world, &checked.arrays[i]);
    if (status == THRONG_OK) status = kind->apply(world, &checked);
    if (world->recorder && status <= THRONG_PARTIAL) record_command(world, &checked);
    float_mode_leave(caller);
    return status;
}

const command_kind *command_kind_of(uint32_t opcode)
{
#define FIND_COMMAND(upper, lower, number) \
    case number: return &lower##_command;
    switch (opcode) {
        COMMANDS(FIND_COMMAND)
    default: return NULL;
    }
}
