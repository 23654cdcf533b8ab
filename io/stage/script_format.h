// The stored form of a script's state, which follows its world in a file. docs/snapshots.md gives the layout.
#ifndef THRONG_IO_STAGE_SCRIPT_FORMAT_H
#define THRONG_IO_STAGE_SCRIPT_FORMAT_H

#include "stage/script_state.h"
#include "support/byte_stream.h"

// Encodes a script's state in the newest format. The caller frees the bytes.
throng_status thg_io_script_encode(const throng_scene *scene, const script_state *script, buffer *bytes,
                                   throng_error *error);

// Decodes any format into a state that is fresh from thg_io_script_state_create. Refuses bytes that are damaged, or
// that were saved from another scene.
throng_status thg_io_script_decode(const throng_scene *scene, span bytes, script_state *script, throng_error *error);

// One array of a script's state, and how its records are stored.
typedef struct script_section {
    const char *name;
    void *records;
    int32_t count;
    void (*write)(byte_writer *out, const void *records, int32_t count);
    // Sets the reader's `failed` for a record that is invalid. Returns false when out of memory.
    bool (*read)(byte_reader *in, void *records, int32_t count);
    // Gives the array the length that a file has, and returns its records, or null when out of memory. This is null for
    // an array whose length the scene decides.
    void *(*resize)(script_state *script, int32_t count);
} script_section;

enum { MAX_SCRIPT_SECTIONS = 64 };

// Gets one of a state's sections by index. Returns false past the last one.
bool thg_io_script_section_at(const throng_scene *scene, const script_state *script, size_t index,
                              script_section *section);

#endif
