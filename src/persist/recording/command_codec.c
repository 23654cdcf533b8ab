// Encoding and decoding the commands of a recording. A command is four words (the opcode, the index and generation of
// its subject, and the size of its arguments), the arguments, and two arrays, each after its element size and count.
#include "persist/recording/command_codec.h"

#include "base/error.h"
#include "base/serialize/common_records.h"
#include "persist/recording/format_1_commands.h"
#include "throng/throng.h"
#include "world/agent_fields.h"
#include "world/world.h"

// The largest description of arguments that is read, in bytes. An archetype's takes about 10,000.
enum { MAX_LAYOUT_BYTES = 1 << 18 };

#define OWNER throng_mix_entry
static const record_field mix_entry_fields[] = {
    NESTED_FIELD("archetype", archetype, thg_archetype_id_record),
    NUMBER_FIELD("weight", weight),
};
static const record_type mix_entry_record = RECORD_TYPE(mix_entry_fields);
#undef OWNER

// A parameter table gives its opaque rows no type, so these are the types of the stored ones, by name. The others are
// sizes, reserved space and pointers; tests/stored/recordings.c fails if a row is none of those.
static const record_field opaque_row_types[] = {
    {"archetype", .nested = &thg_archetype_id_record},
    {"target", .nested = &thg_id_record},
    {"collider", .nested = &thg_id_record},
    {"director", .nested = &thg_id_record},
    {"follow", .nested = &thg_id_record},
    {"source", .nested = &thg_ref_record},
    {"owner", .nested = &thg_ref_record},
    {"victim", .nested = &thg_ref_record},
    {"carrier", .nested = &thg_ref_record},
    {"mix", .nested = &mix_entry_record},
    {"points", .number = NUMBER_F32},
    {"point_count", .number = NUMBER_I32},
    {"vertex_count", .number = NUMBER_I32},
    {"triangle_count", .number = NUMBER_I32},
};

// Returns null for an opaque row that is not stored.
static const record_field *find_opaque_row_type(const throng_param *row)
{
    for (int i = 0; i < COUNT_OF(opaque_row_types); i++)
        if (strcmp(opaque_row_types[i].name, row->name) == 0) return &opaque_row_types[i];
    return NULL;
}

void thg_argument_type_init(argument_type *arguments, const command_kind *kind)
{
    const throng_param_table *table = kind->table;
    int32_t count = 0;
    for (const throng_param *row = table->rows; row < table->rows + table->count; row++) {
        const record_field *type = row->type == THRONG_PARAM_OPAQUE ? find_opaque_row_type(row) : NULL;
        if (type && count < MAX_OPAQUE_ARGUMENTS)
            arguments->opaque_fields[count++] = (record_field){.name = row->name,
                                                               .offset = row->offset,
                                                               .size = row->size,
                                                               .number = type->number,
                                                               .nested = type->nested};
    }
    arguments->type = (record_type){table->size, arguments->opaque_fields, count, table};
}

void thg_encode_argument_layout(byte_stream *stream, const command_kind *kind)
{
    argument_type arguments;
    thg_argument_type_init(&arguments, kind);
    stream_number(stream, kind->opcode, 4);
    thg_record_write_description(stream, &arguments.type);
}

// Writes the arguments with zeros in place of the rows that are not stored, so that no address reaches a file.
static void write_arguments(byte_stream *stream, const throng_param_table *table, const void *arguments)
{
    const size_t start = stream->position;
    stream_write(stream, arguments, table->size);
    for (const throng_param *row = table->rows; stream->sink && row < table->rows + table->count; row++)
        if (row->type == THRONG_PARAM_OPAQUE && !find_opaque_row_type(row))
            memset(stream->sink + start + row->offset, 0, row->size);
}

static void write_array(byte_stream *stream, command_array array)
{
    const int32_t count = array.name ? array.count : 0;
    stream_number(stream, array.name ? array.element_size : 0, 4);
    stream_number(stream, (uint32_t)count, 4);
    if (array.elements.stride == array.element_size) {
        stream_write(stream, array.elements.data, (size_t)count * array.element_size);
        return;
    }
    for (int32_t i = 0; i < count; i++)
        stream_write(stream, (const char *)array.elements.data + (size_t)i * array.elements.stride, array.element_size);
}

// A collider's geometry lies behind its def's pointers, and is stored as the command's arrays.
static void geometry_to_arrays(const throng_collider_def *def, command_array arrays[MAX_COMMAND_ARRAYS])
{
    const size_t triangle_size = 3 * sizeof(uint32_t);
    if (def->vertices)
        arrays[0] =
            position_array(def->vertices, def->vertex_stride ? def->vertex_stride : sizeof(vec3), def->vertex_count);
    if (def->shape == THRONG_SHAPE_MESH) {
        arrays[1] =
            (command_array){"indices", {def->indices, triangle_size}, triangle_size, def->triangle_count, MEASURE_NONE};
    } else if (def->shape == THRONG_SHAPE_HEIGHTFIELD) {
        arrays[0] = (command_array){
            "heights", {def->heights, sizeof(float)}, sizeof(float), def->columns * def->rows, MEASURE_NONE};
    }
}

void thg_encode_command(byte_stream *stream, const command *applied)
{
    const command_kind *kind = applied->kind;
    stream_number(stream, kind->opcode, 4);
    stream_number(stream, applied->subject.index, 4);
    stream_number(stream, applied->subject.generation, 4);
    stream_number(stream, kind->table ? kind->table->size : 0, 4);
    if (kind->table) write_arguments(stream, kind->table, applied->arguments);
    command_array arrays[MAX_COMMAND_ARRAYS];
    memcpy(arrays, applied->arrays, sizeof arrays);
    if (kind->opcode == OP_ADD_COLLIDER) geometry_to_arrays(applied->arguments, arrays);
    for (int i = 0; i < MAX_COMMAND_ARRAYS; i++) write_array(stream, arrays[i]);
}

void thg_command_decoder_destroy(command_decoder *decoder)
{
    for (int i = 0; i < OPCODE_LIMIT; i++) thg_heap_free(decoder->heap, decoder->layouts[i].bytes);
}

// Parses the description that `layout->bytes` holds. Returns false when it is malformed.
static bool parse_layout(struct stored_layout *layout, size_t size)
{
    byte_stream stream = {layout->bytes, .size = size};
    return thg_record_read_description(&stream, &layout->description) && !stream_left(&stream);
}

throng_status thg_decode_argument_layout(command_decoder *decoder, byte_stream contents)
{
    const uint32_t opcode = (uint32_t)stream_number(&contents, 0, 4);
    const size_t size = stream_left(&contents);
    if (contents.overran || !size || size > MAX_LAYOUT_BYTES) return THRONG_ERROR_FILE;
    // A later version may have more commands, which this one cannot play.
    if (!thg_find_command_kind(opcode, &(command_kind){0})) return THRONG_OK;
    struct stored_layout *layout = &decoder->layouts[opcode];
    if (layout->bytes) return THRONG_ERROR_FILE;
    layout->bytes = thg_heap_allocate(decoder->heap, size, 1);
    if (!layout->bytes) return THRONG_ERROR_MEMORY;
    memcpy(layout->bytes, stream_skip(&contents, size), size);
    return parse_layout(layout, size) ? THRONG_OK : THRONG_ERROR_FILE;
}

// Format 1 describes nothing, so the decoder makes each description from a frozen type when it first needs it.
static throng_status add_format_1_layout(command_decoder *decoder, uint32_t opcode)
{
    const record_type *frozen = thg_format_1_argument_type(opcode);
    struct stored_layout *layout = &decoder->layouts[opcode];
    if (!frozen || layout->bytes) return THRONG_OK;
    byte_stream counter = {0};
    thg_record_write_description(&counter, frozen);
    layout->bytes = thg_heap_allocate(decoder->heap, counter.position, 1);
    if (!layout->bytes) return THRONG_ERROR_MEMORY;
    thg_record_write_description(&(byte_stream){.sink = layout->bytes, .size = counter.position}, frozen);
    return parse_layout(layout, counter.position) ? THRONG_OK : THRONG_ERROR_FILE;
}

// Fills `arguments` with today's defaults, and then with the stored fields. No pointer is ever taken from a file.
static throng_status read_arguments(const struct stored_layout *layout, const command_kind *kind, const uint8_t *stored,
                                    uint32_t stored_size, void *arguments)
{
    // The arrays come next, and must stay aligned.
    if (stored_size != layout->description.record_size || stored_size % sizeof(uint32_t)) return THRONG_ERROR_FILE;
    if (!kind->table) return THRONG_OK;
    argument_type today;
    thg_argument_type_init(&today, kind);
    thg_params_init(kind->table, arguments, kind->table->size);
    if (!thg_record_merge(&layout->description, stored, &today.type, arguments, 1, NULL))
        return THRONG_ERROR_UNSUPPORTED;
    if (kind->opcode == OP_SET_SETTINGS) {
        // The handle monitor is each world's own, and a release build would refuse it.
        throng_monitor_settings *monitor = &((throng_settings *)arguments)->handle_monitor;
        thg_params_init(thg_param_find(kind->table, "handle_monitor", NULL)->table, monitor, sizeof *monitor);
    }
    return THRONG_OK;
}

// Returns false when the array does not fit in what is left of the stream.
static bool read_array(byte_stream *stream, command_array *array)
{
    const size_t element_size = (size_t)stream_number(stream, 0, 4);
    const uint64_t count = stream_number(stream, 0, 4);
    if (stream->overran || count > (element_size ? stream_left(stream) / element_size : 0)) return false;
    const uint8_t *elements = stream_skip(stream, (size_t)count * element_size);
    *array = (command_array){
        element_size ? "recorded" : NULL, {elements, element_size}, element_size, (int32_t)count, MEASURE_NONE};
    return true;
}

static bool array_is(const command_array *array, size_t element_size, int64_t count)
{
    return array->element_size == element_size && array->count == count;
}

// Points a collider's def at its geometry. Returns false when the arrays are not of the sizes that the def gives.
static bool geometry_from_arrays(throng_collider_def *def, const command_array arrays[MAX_COMMAND_ARRAYS])
{
    if (def->shape == THRONG_SHAPE_HEIGHTFIELD) {
        def->heights = arrays[0].elements.data;
        return array_is(&arrays[0], sizeof(float), (int64_t)def->columns * def->rows);
    }
    if (def->shape != THRONG_SHAPE_MESH && !shape_is_outlined(def->shape)) return true;
    def->vertices = arrays[0].elements.data;
    if (def->shape != THRONG_SHAPE_MESH) return array_is(&arrays[0], sizeof(vec3), def->vertex_count);
    def->indices = arrays[1].elements.data;
    return array_is(&arrays[0], sizeof(vec3), def->vertex_count) &&
           array_is(&arrays[1], 3 * sizeof(uint32_t), def->triangle_count);
}

// Whether a command has the arrays that its public call would give it, which its `apply` function takes on trust.
static bool has_expected_arrays(const command *decoded)
{
    const command_array *first = &decoded->arrays[0], *second = &decoded->arrays[1];
    const throng_tile_grid_def *grid = decoded->arguments;
    const bool starts_with_agents = first->element_size == sizeof(throng_agent_id);
    switch (decoded->kind->opcode) {
    case OP_SET_POINTS_OF_INTEREST:
    case OP_SPAWN: return first->element_size == sizeof(vec3);
    case OP_SET_VIEWS: return first->element_size == sizeof(throng_view);
    case OP_SET_TILES:
    case OP_LOAD_SURFACE: return first->element_size == 1;
    case OP_ADD_TILE_GRID: return array_is(first, 1, (int64_t)grid->columns * grid->rows);
    case OP_ORDER_AGENTS: return starts_with_agents && (!second->name || array_is(second, sizeof(vec2), first->count));
    case OP_DESPAWN: return starts_with_agents;
    case OP_RELOCATE: return starts_with_agents && array_is(second, sizeof(vec3), first->count);
    case OP_DAMAGE_AGENTS:
        return starts_with_agents && (!second->name || array_is(second, sizeof(float), first->count));
    case OP_WRITE_AGENTS:
        return starts_with_agents &&
               array_is(second, thg_agent_field_size(*(const throng_agent_field *)decoded->arguments), first->count);
    default: return !first->name && !second->name;
    }
}

throng_status thg_decode_command(command_decoder *decoder, byte_stream contents, decoded_command *decoded)
{
    const uint32_t opcode = (uint32_t)stream_number(&contents, 0, 4);
    command *read = &decoded->command;
    *read = (command){.kind = &decoded->kind, .arguments = decoded->arguments, .is_in_metres = true};
    read->subject.index = (uint32_t)stream_number(&contents, 0, 4);
    read->subject.generation = (uint32_t)stream_number(&contents, 0, 4);
    const uint32_t stored_size = (uint32_t)stream_number(&contents, 0, 4);
    const uint8_t *stored = stream_skip(&contents, stored_size);
    for (int i = 0; i < MAX_COMMAND_ARRAYS; i++)
        if (!read_array(&contents, &read->arrays[i])) return THRONG_ERROR_FILE;
    // Steps have chunks of their own.
    if (opcode == OP_STEP || opcode == OP_ADVANCE) return THRONG_ERROR_FILE;
    if (!thg_find_command_kind(opcode, &decoded->kind))
        return decoder->format == 1 ? THRONG_ERROR_FILE : THRONG_ERROR_UNSUPPORTED;
    if (decoder->format == 1) TRY(add_format_1_layout(decoder, opcode));
    TRY(read_arguments(&decoder->layouts[opcode], read->kind, stored, stored_size, decoded->arguments));
    bool arrays_fit = opcode == OP_ADD_COLLIDER
                          ? geometry_from_arrays((throng_collider_def *)decoded->arguments, read->arrays)
                          : has_expected_arrays(read);
    return arrays_fit ? THRONG_OK : THRONG_ERROR_FILE;
}
