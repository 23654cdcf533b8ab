// Looking up the named things of a scene.
#ifndef THRONG_IO_SCENE_NAME_INDEX_H
#define THRONG_IO_SCENE_NAME_INDEX_H

#include "json/document.h"

// The index of nothing.
enum { NO_INDEX = -1 };

// Maps the names of one kind of thing to their indices, which follow the order of the scene.
typedef struct name_index {
    const char *kind; // What messages call the things, such as "target".
    json_t *indices;  // An object from each name to its index.
    int32_t count;    // The number of things, including those without a name.
} name_index;

// Gives the next index to a thing, whose name may be null or empty. Refuses a name that is already taken.
throng_status thg_io_names_add(name_index *names, const doc_node *node, const char *name, int32_t *index);

// Finds a thing by its name. `node` is where an error points.
throng_status thg_io_names_find(const name_index *names, const doc_node *node, const char *name, int32_t *index);

// Finds the thing that the string under a key names. The key must be present.
throng_status thg_io_names_find_member(const name_index *names, const doc_node *parent, const char *key,
                                       int32_t *index);

#endif
