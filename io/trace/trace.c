// Writes a trace: a CSV file with a row for each agent at each step.
#include "throng/io/trace.h"

#include "support/memory.h"
#include "support/output.h"
#include "support/units.h"
#include "throng/throng.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH_ROWS = 256, MAX_NAME_BYTES = 2 * THRONG_NAME_SIZE + 4, MAX_ROW_BYTES = MAX_NAME_BYTES + 256 };

typedef struct trace_row {
    throng_agent_id agent;
    int32_t id;
    throng_archetype_id archetype;
    throng_vec3 position, velocity;
    float yaw;
    throng_agent_state state;
} trace_row;

struct throng_trace {
    output file;
    char names[THRONG_MAX_ARCHETYPES][MAX_NAME_BYTES]; // The archetypes' names, as CSV cells.
    trace_row rows[BATCH_ROWS];
    char text[BATCH_ROWS * MAX_ROW_BYTES];
};

throng_status throng_trace_open(const char *path, throng_trace **opened, throng_error *error)
{
    REQUIRE(error, opened);
    *opened = NULL;
    REQUIRE(error, path);
    throng_trace *trace = thg_io_allocate_zeroed(1, sizeof *trace);
    if (!trace) return NO_MEMORY(error);
    throng_status status = thg_io_output_open(&trace->file, path, error);
    if (status != THRONG_OK) {
        free(trace);
        return status;
    }
    static const char header[] = "step,id,archetype,x,y,z,vx,vz,yaw,state\n";
    thg_io_output_write(&trace->file, header, sizeof header - 1);
    *opened = trace;
    return THRONG_OK;
}

// Writes a name as a CSV cell, quoted as in RFC 4180. An apostrophe goes before a name that a spreadsheet would run as
// a formula.
static void put_cell(char *out, const char *name)
{
    bool quoted = strpbrk(name, ",\"\r\n") != NULL;
    if (quoted) *out++ = '"';
    if (*name && strchr("=+-@\t\r", *name)) *out++ = '\'';
    for (; *name; name++) {
        if (*name == '"') *out++ = '"';
        *out++ = *name;
    }
    if (quoted) *out++ = '"';
    *out = 0;
}

// Writes an integer and a comma. A trace has millions of numbers, for which printf is too slow, and follows the locale.
static char *put_integer(char *out, uint64_t number)
{
    char digits[20];
    size_t count = 0;
    do digits[count++] = (char)('0' + number % 10);
    while (number /= 10);
    while (count) *out++ = digits[--count];
    *out++ = ',';
    return out;
}

// Writes a number to six decimals, without trailing zeros, and then a comma.
static char *put_decimal(char *out, float number)
{
    if (!(fabsf(number) < 1e12f)) return out + sprintf(out, "%.0f,", (double)number);
    uint64_t millionths = (uint64_t)(fabs((double)number) * 1e6 + 0.5), fraction = millionths % 1000000;
    if (number < 0 && millionths) *out++ = '-';
    out = put_integer(out, millionths / 1000000);
    if (!fraction) return out;
    out[-1] = '.';
    for (uint64_t place = 100000; fraction; fraction %= place, place /= 10) *out++ = (char)('0' + fraction / place);
    *out++ = ',';
    return out;
}

static char *put_text(char *out, const char *text, char end)
{
    while (*text) *out++ = *text++;
    *out++ = end;
    return out;
}

static throng_status write_batch(throng_trace *trace, const throng_world *world, int32_t count, throng_error *error)
{
    trace_row *rows = trace->rows;
    const struct {
        throng_agent_field field;
        void *values;
    } columns[] = {{THRONG_AGENT_ARCHETYPE, &rows->archetype},
                   {THRONG_AGENT_POSITION, &rows->position},
                   {THRONG_AGENT_VELOCITY, &rows->velocity},
                   {THRONG_AGENT_YAW, &rows->yaw},
                   {THRONG_AGENT_STATE, &rows->state}};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        TRY(throng_agents_read(world, &rows->agent, sizeof *rows, count, columns[i].field, columns[i].values,
                               sizeof *rows, error));
    char *out = trace->text;
    uint64_t step = throng_world_step_count(world);
    throng_units units = throng_world_units(world);
    for (trace_row *row = rows; row < rows + count; row++) {
        row->position = vector_to_metres(units, row->position);
        row->velocity = vector_to_metres(units, row->velocity);
        out = put_integer(put_integer(out, step), (uint64_t)row->id);
        out = put_text(out, trace->names[row->archetype.index - 1], ',');
        const float numbers[] = {row->position.x, row->position.y, row->position.z,
                                 row->velocity.x, row->velocity.z, row->yaw};
        for (size_t i = 0; i < COUNT_OF(numbers); i++) out = put_decimal(out, numbers[i]);
        out = put_text(out, throng_agent_state_name(row->state), '\n');
    }
    thg_io_output_write(&trace->file, trace->text, (size_t)(out - trace->text));
    return thg_io_output_status(&trace->file, error);
}

throng_status throng_trace_write(throng_trace *trace, const throng_stage *stage, throng_error *error)
{
    REQUIRE(error, trace);
    REQUIRE(error, stage);
    const throng_world *world = throng_stage_world(stage);
    throng_archetype_def def = throng_default_archetype_def();
    for (int32_t i = 0; i < throng_archetype_count(world); i++) {
        // A destroyed archetype has no agents to name.
        if (throng_archetype_get(world, (throng_archetype_id){(uint32_t)i + 1}, &def, NULL) == THRONG_OK)
            put_cell(trace->names[i], def.name);
    }
    throng_settings settings = throng_default_settings();
    TRY(throng_world_get_settings(world, &settings, error));
    bool respawns = settings.recycler.enabled && settings.recycler.mode == THRONG_RECYCLE_RESPAWN;
    if (!settings.events.spawns && (respawns || throng_world_list(world, THRONG_KIND_DIRECTOR, NULL, 0)))
        return FAIL(error, THRONG_ERROR_STATE,
                    "a trace needs settings.events.spawns, to number the agents that are spawned in a step");
    int32_t count, pending = 0;
    const throng_agent_id *agents = throng_stage_agents(stage, &count);
    for (int32_t i = 0; i < count; i++) {
        if (throng_agent_alive(world, agents[i])) trace->rows[pending++] = (trace_row){.agent = agents[i], .id = i};
        if (pending == BATCH_ROWS || (pending && i == count - 1)) {
            TRY(write_batch(trace, world, pending, error));
            pending = 0;
        }
    }
    return THRONG_OK;
}

throng_status throng_trace_finish(throng_trace *trace, throng_error *error)
{
    REQUIRE(error, trace);
    throng_status status = thg_io_output_commit(&trace->file, error);
    free(trace);
    return status;
}

void throng_trace_discard(throng_trace *trace)
{
    if (trace) thg_io_output_discard(&trace->file);
    free(trace);
}
