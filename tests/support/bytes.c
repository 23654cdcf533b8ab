#include "support/bytes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static throng_bool append(const void *data, size_t size, void *context)
{
    bytes *tape = context;
    if (tape->size + size >= tape->room) {
        tape->room = 2 * (tape->size + size) + 1;
        uint8_t *grown = realloc(tape->data, tape->room);
        if (!grown) abort();
        tape->data = grown;
    }
    memcpy(tape->data + tape->size, data, size);
    tape->size += size;
    return 1;
}

bytes save_of(const throng_world *world)
{
    bytes saved = {0};
    throng_world_save(world, NULL, 0, &saved.room, NULL);
    saved.data = malloc(saved.room);
    if (!saved.data || throng_world_save(world, saved.data, saved.room, &saved.size, NULL) != THRONG_OK) abort();
    return saved;
}

bytes bytes_of_file(const char *path)
{
    bytes read = {0};
    char block[4096];
    FILE *file = fopen(path, "rb");
    for (size_t size; file && (size = fread(block, 1, sizeof block, file)) > 0;) append(block, size, &read);
    if (file) (void)fclose(file);
    return read;
}

throng_recording_def recording_to(bytes *tape)
{
    throng_recording_def def = throng_default_recording_def();
    def.hash_interval = 1;
    def.output = (throng_write_hook){append, tape};
    return def;
}
