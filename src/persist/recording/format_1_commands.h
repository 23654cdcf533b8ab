// The arguments of each command, as format 1 of recordings stores them.
#ifndef THRONG_PERSIST_RECORDING_FORMAT_1_COMMANDS_H
#define THRONG_PERSIST_RECORDING_FORMAT_1_COMMANDS_H

#include "base/serialize/record.h"

// Returns null for a command that had no arguments in format 1, or did not exist.
const record_type *thg_format_1_argument_type(uint32_t opcode);

#endif
