#include "world/command.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "world/recording.h"

throng_status command_run(throng_world *world, const command *command)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    const command_kind *kind = command->kind;
    struct command checked = *command;
    uint64_t arguments[MAX_ARGUMENTS_SIZE / sizeof(uint64_t)];
    if (kind->table) {
        if (kind->table->size > sizeof arguments)
            return FAIL(&world->error, THRONG_ERROR_LIMIT, "a throng_%s does not fit in a command", kind->table->name);
        TRY(params_import(kind->table, command->arguments, arguments, &world->error));
        checked.arguments = arguments;
    }
    for (int i = 0; i < COMMAND_ARRAYS; i++)
        if (command->arrays[i].name) TRY(check_array(command->arrays[i], true, &world->error));

    float_mode caller = float_mode_enter();
    throng_status status = kind->apply(world, &checked);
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
