// Commands as a recording stores them. The arguments are stored as they lie in memory, and a recording describes their
// fields once for each opcode, so a def that has since grown takes the defaults for its new fields.
#ifndef THRONG_PERSIST_RECORDING_COMMAND_CODEC_H
#define THRONG_PERSIST_RECORDING_COMMAND_CODEC_H

#include "base/memory.h"
#include "base/serialize/record.h"
#include "world/command.h"

// The most opaque rows, such as ids, that the arguments of one command can have stored.
enum { MAX_OPAQUE_ARGUMENTS = 16 };

// Today's record type of a command's arguments. `type` points at `opaque_fields`, so this struct is never copied.
typedef struct argument_type {
    record_type type;
    record_field opaque_fields[MAX_OPAQUE_ARGUMENTS];
} argument_type;

// The kind must have arguments.
void thg_argument_type_init(argument_type *arguments, const command_kind *kind);

// Each writes the contents of a chunk: CHUNK_ARGUMENT_LAYOUT for a kind that has arguments, and CHUNK_COMMAND.
void thg_encode_argument_layout(byte_stream *stream, const command_kind *kind);
void thg_encode_command(byte_stream *stream, const command *applied);

// The layouts of one recording's arguments, by opcode. All zero but for the first two members is a new decoder.
typedef struct command_decoder {
    heap *heap;
    uint32_t format;
    struct stored_layout {
        uint8_t *bytes; // Null until the layout is known. The description points into them.
        record_description description;
    } layouts[OPCODE_LIMIT];
} command_decoder;

void thg_command_decoder_destroy(command_decoder *decoder);

// Keeps a copy of the layout in a CHUNK_ARGUMENT_LAYOUT. Gives THRONG_ERROR_FILE or THRONG_ERROR_MEMORY on failure.
throng_status thg_decode_argument_layout(command_decoder *decoder, byte_stream contents);

// A command that has been read. It points at `kind` and `arguments`, so this struct is never copied.
typedef struct decoded_command {
    command command;
    command_kind kind;
    uint64_t arguments[MAX_ARGUMENTS_SIZE / sizeof(uint64_t)];
} decoded_command;

// Reads a CHUNK_COMMAND whose contents are aligned, and outlive the result. Gives THRONG_ERROR_UNSUPPORTED for an
// opcode or a value that this version lacks, THRONG_ERROR_FILE for what no version writes, or THRONG_ERROR_MEMORY.
throng_status thg_decode_command(command_decoder *decoder, byte_stream contents, decoded_command *decoded);

#endif
