// The mesh of an animated model, as it is gathered from a file: welded vertices, the joints that move them, and one
// texture.
#ifndef THRONG_IO_CHARACTER_SKIN_H
#define THRONG_IO_CHARACTER_SKIN_H

#include "character/character.h"
#include "level/mesh_import.h"

#include <assimp/material.h>

enum { NO_TEXTURE = -1 };

// A node of the model. In the array of nodes, parents come before their children.
typedef struct skin_node {
    const struct aiNode *node;
    int32_t parent;
    transform pose;
    double weight; // The sum of the weights with which it and the nodes under it move vertices.
} skin_node;

// What moves vertices: a bone, or the node of a rigid part.
typedef struct skin_joint {
    int32_t node;
    transform offset; // From the mesh to the node.
    transform pose;   // From the mesh to the character.
} skin_joint;

typedef struct skin_influence {
    uint32_t joint;
    float weight; // Those of a vertex add up to 1.
} skin_influence;

// What a vertex looks like. It has no padding, so that two can be compared by their bytes.
typedef struct vertex_attributes {
    throng_vec3 position;
    throng_vec3 normal; // Zero if the model has none for it.
    float texcoord[2];  // From the top left corner of its texture.
    uint8_t colour[4];
    int32_t texture;         // An index among the skin's textures, or NO_TEXTURE.
    uint64_t influence_hash; // Stands for its influences while vertices are welded.
} vertex_attributes;

typedef struct skin_vertex {
    vertex_attributes attributes;
    uint32_t first_influence, influence_count;
} skin_vertex;

// An image that a material takes its base colour from.
typedef struct skin_texture {
    char *name; // As assimp has it.
    enum aiTextureMapMode wrap[2];
    bool has_cutouts; // Whether its alpha counts.
    int width, height;
    uint8_t (*pixels)[4]; // Null if the image could not be read.
} skin_texture;

// Initialise it with `path`, `def` and `error`.
typedef struct skin {
    const char *path;
    const throng_character_def *def;
    throng_error *error;
    imported_mesh source;
    skin_node *nodes;
    skin_joint *joints;
    skin_influence *influences;
    skin_vertex *vertices;
    uint32_t *indices;
    skin_texture *textures;
    size_t node_count, joint_count, influence_count, vertex_count, index_count, texture_count;
    size_t node_capacity, joint_capacity, influence_capacity, vertex_capacity, index_capacity, texture_capacity;
    bool has_bones, has_texcoords;
} skin;

// Sends a warning to the def's log, after the path.
PRINTF_LIKE(2) void thg_io_skin_warn(const skin *self, const char *format, ...);

// Adds a mesh that a node shows at `instance`. The nodes must be listed, and be in their rest pose. A message does not
// name the file, here or below.
throng_status thg_io_skin_add_mesh(skin *self, const struct aiMesh *mesh, int32_t node, const transform *instance);

// How a mesh takes its base colour from a texture.
typedef struct texture_use {
    int32_t texture;     // An index among the skin's textures, or NO_TEXTURE.
    unsigned channel;    // The set of texture coordinates.
    double matrix[2][3]; // Transforms those.
} texture_use;

// Finds a mesh's base colour texture, and reads its image the first time.
throng_status thg_io_skin_find_texture(skin *self, const struct aiMesh *mesh, texture_use *use);

// Gives a character the skin's texture coordinates and one texture, into which it packs several.
throng_status thg_io_skin_make_texture(const skin *self, throng_character *character);

void thg_io_skin_free(skin *self);

#endif
