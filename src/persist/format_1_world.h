// Format 1 of saved worlds, which the first release wrote.
#ifndef THRONG_PERSIST_FORMAT_1_WORLD_H
#define THRONG_PERSIST_FORMAT_1_WORLD_H

#include "base/serialize/byte_stream.h"

// Format 1 does not say which rules it is from.
enum { FORMAT_1_RULES_VERSION = 1 };

// The format_decoder of format 1.
bool thg_decode_world_format_1(byte_stream contents, byte_stream *sections);

#endif
