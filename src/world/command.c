// Validating a command, converting it to metres and applying it.
#include "world/command.h"

#include "base/error.h"
#include "base/platform/float_mode.h"
#include "world/commands/entities.h"
#include "world/world_navigation.h"

// Points an array at a copy of itself in metres. The copy lies in the world's one scratch list, so a command may have
// at most one array that needs converting.
static throng_status convert_array(throng_world *world, command_array *array)
{
    size_t floats = array->element_size / sizeof(float);
    if (!array->name || !array->unit_kind || !array->count) return THRONG_OK;
    if ((size_t)array->count > INT32_MAX / floats ||
        !LIST_RESERVE(&world->converted_array, &world->heap, array->count * (int32_t)floats))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory to convert %d %s", array->count, array->name);
    for (int32_t i = 0; i < array->count; i++) {
        float *element = world->converted_array.items + (size_t)i * floats;
        strided_get(array->elements, i, element, array->element_size);
        thg_value_from_game(world->units, array->unit_kind, element);
    }
    array->elements = (strided_array){world->converted_array.items, array->element_size};
    return THRONG_OK;
}

throng_status thg_command_run(throng_world *world, const command *command)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    const command_kind *kind = command->kind;
    const game_units game = command->is_in_metres ? (game_units){0} : world->units;
    struct command checked = *command;
    uint64_t arguments[MAX_ARGUMENTS_SIZE / sizeof(uint64_t)];
    if (kind->table) {
        if (kind->table->size > sizeof arguments)
            return FAIL(&world->error, THRONG_ERROR_LIMIT, "a throng_%s does not fit in a command", kind->table->name);
        TRY(thg_import_def(game, kind->table, command->arguments, arguments, &world->error));
        checked.arguments = arguments;
    }
    for (int i = 0; i < MAX_COMMAND_ARRAYS; i++)
        if (command->arrays[i].name) TRY(thg_check_array(command->arrays[i], true, &world->error));

    float_mode caller = thg_float_mode_enter();
    throng_status status = thg_world_prepare_surface(world, &world->error);
    for (int i = 0; units_need_conversion(game) && status == THRONG_OK && i < MAX_COMMAND_ARRAYS; i++)
        status = convert_array(world, &checked.arrays[i]);
    if (status == THRONG_OK) status = kind->apply(world, &checked);
    if (status <= THRONG_PARTIAL) NOTIFY_OBSERVERS(command_applied, world, &checked);
    thg_float_mode_leave(caller);
    return status;
}

bool thg_find_command_kind(uint32_t opcode, command_kind *found)
{
    if (opcode >= OPCODE_LIMIT) return false;
#define FIND_COMMAND(upper, lower, number) \
    case number: *found = thg_##lower##_command; return true;
    switch (opcode) {
        COMMANDS(FIND_COMMAND)
    default: return thg_find_entity_command_kind(opcode, found);
    }
}
