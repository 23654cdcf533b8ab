// Opens a mesh file with assimp. assimp reads through the callbacks here, so that it gets decoded text under an ASCII
// name, and so that the size limit also applies to the other files that a mesh names.
#include "level/mesh_import.h"

#include "level/mesh_checks.h"
#include "support/memory.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/material.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BINARY_CHUNK_URI "throng-binary-chunk"

// The file that is being imported.
typedef struct import_source {
    const char *path;
    const imported_mesh *mesh;
    char name[16];        // The name that assimp is given: "level" and the extension.
    span main_file;       // What it reads under that name.
    throng_error failure; // Why a file that this one names could not be read.
} import_source;

// A file in memory that assimp has open.
typedef struct open_file {
    struct aiFile file;
    span contents;
    size_t position;
    char *owned; // The contents, if they are to be freed when it is closed.
} open_file;

static size_t on_read(struct aiFile *file, char *destination, size_t size, size_t count)
{
    open_file *self = (open_file *)file;
    size_t available = size ? (self->contents.length - self->position) / size : 0;
    count = count < available ? count : available;
    memcpy(destination, self->contents.data + self->position, size * count);
    self->position += size * count;
    return count;
}

static size_t on_tell(struct aiFile *file) { return ((open_file *)file)->position; }
static size_t on_size(struct aiFile *file) { return ((open_file *)file)->contents.length; }
static void on_flush(struct aiFile *file) { (void)file; }

static enum aiReturn on_seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    open_file *self = (open_file *)file;
    size_t position = offset + (origin == aiOrigin_SET   ? 0
                                : origin == aiOrigin_CUR ? self->position
                                                         : self->contents.length);
    if (position > self->contents.length) return aiReturn_FAILURE;
    self->position = position;
    return aiReturn_SUCCESS;
}

// Finds the contents of a file that assimp asks for. Returns false if there is no such file.
static bool find_contents(import_source *self, const char *name, open_file *opened)
{
    // An OBJ has the names of its materials itself, and nothing else about them matters, so its .mtl is never read.
    static const char no_materials[] = "# assimp refuses a file that is empty.\n";
    const gltf_file *gltf = &self->mesh->gltf;
    if (strcmp(name, self->name) == 0) {
        opened->contents = self->main_file;
    } else if (strcmp(name, BINARY_CHUNK_URI) == 0) {
        opened->contents = gltf->binary_chunk;
    } else if (strncmp(name, GLTF_MEMORY_URI, strlen(GLTF_MEMORY_URI)) == 0) {
        size_t index = strtoul(name + strlen(GLTF_MEMORY_URI), NULL, 10);
        if (index < gltf->buffer_count)
            opened->contents = (span){gltf->buffers[index].data, gltf->buffers[index].length};
    } else if (thg_io_path_has_extension(self->name, ".obj")) {
        opened->contents = thg_io_span_from_string(no_materials);
    } else if (!thg_io_path_has_extension(self->name, ".fbx")) {
        throng_error failure;
        buffer linked;
        if (thg_io_read_linked_file(self->path, name, &linked, &failure) == THRONG_OK) {
            opened->contents = (span){linked.data, linked.length};
            opened->owned = linked.data;
        } else if (!self->failure.status) {
            self->failure = failure;
        }
    }
    return opened->contents.data != NULL;
}

static struct aiFile *on_open(struct aiFileIO *system, const char *name, const char *mode)
{
    import_source *self = (import_source *)(void *)system->UserData;
    open_file *opened = *mode == 'r' ? thg_io_allocate_zeroed(1, sizeof *opened) : NULL;
    if (!opened) return NULL;
    opened->file = (struct aiFile){on_read, NULL, on_tell, on_size, on_seek, on_flush, NULL};
    if (find_contents(self, strncmp(name, "./", 2) == 0 ? name + 2 : name, opened)) return &opened->file;
    free(opened);
    return NULL;
}

static void on_close(struct aiFileIO *system, struct aiFile *file)
{
    (void)system;
    open_file *self = (open_file *)file;
    free(self->owned);
    free(self);
}

static bool has_bytes(const buffer *contents, const char *text)
{
    for (size_t i = 0, length = strlen(text); i + length <= contents->length; i++)
        if (contents->data[i] == *text && memcmp(contents->data + i, text, length) == 0) return true;
    return false;
}

// Reads the file, decodes it if it is text, and checks it.
static throng_status read_and_check(const char *path, imported_mesh *mesh, throng_error *error)
{
    buffer *contents = &mesh->contents;
    TRY(thg_io_input_read(path, contents, error));
    if (!contents->length) return BAD_FILE(error, "%s: the file is empty", thg_io_path_for_message(path));
    if (strncmp(contents->data, "version https://git-lfs", strlen("version https://git-lfs")) == 0)
        return BAD_FILE(error, "%s: this is a Git LFS pointer, and not the file; run git lfs pull",
                        thg_io_path_for_message(path));
    if (thg_io_path_has_extension(path, ".glb")) return thg_io_mesh_check_glb(path, contents, &mesh->gltf, error);
    if (strncmp(contents->data, "Kaydara FBX Binary", strlen("Kaydara FBX Binary")) != 0)
        TRY(thg_io_input_decode(path, contents, error));
    if (thg_io_path_has_extension(path, ".gltf"))
        return thg_io_mesh_check_gltf(path, (span){contents->data, contents->length}, &mesh->gltf, error);
    bool is_obj = thg_io_path_has_extension(path, ".obj");
    mesh->has_curved_surfaces = has_bytes(contents, is_obj ? "\nsurf " : "NurbsSurface");
    return is_obj ? thg_io_mesh_check_obj(path, contents, error) : THRONG_OK;
}

// Rewrites a glTF 2 file, and gives the text for assimp, which the caller frees.
static throng_status rewrite_gltf(gltf_file *gltf, bool with_animation, char **text)
{
    TRY(thg_io_gltf_rewrite(gltf, with_animation));
    // A buffer without a URI is the binary chunk, which assimp looks for only in a GLB file.
    json_t *first = json_array_get(json_object_get(gltf->root, "buffers"), 0);
    bool is_chunk = json_is_object(first) && !json_object_get(first, "uri");
    if (is_chunk && json_object_set_new(first, "uri", json_string(BINARY_CHUNK_URI)) != 0)
        return NO_MEMORY(gltf->error);
    *text = json_dumps(gltf->root, JSON_COMPACT);
    if (is_chunk) (void)json_object_del(first, "uri");
    return *text ? THRONG_OK : NO_MEMORY(gltf->error);
}

throng_status thg_io_mesh_import(const char *path, bool with_animation, imported_mesh *mesh, throng_error *error)
{
    *mesh = (imported_mesh){.gltf = {path, error}};
    TRY(read_and_check(path, mesh, error));
    char *rewritten = NULL;
    if (mesh->gltf.root) TRY(rewrite_gltf(&mesh->gltf, with_animation, &rewritten));
    import_source self = {path, mesh, .main_file = {mesh->contents.data, mesh->contents.length}};
    if (rewritten) self.main_file = thg_io_span_from_string(rewritten);
    (void)snprintf(self.name, sizeof self.name, "level%s", rewritten ? ".gltf" : strrchr(path, '.'));
    for (char *letter = self.name; *letter; letter++) *letter = (char)tolower((unsigned char)*letter);
    struct aiFileIO system = {on_open, on_close, (char *)&self};
    mesh->scene = aiImportFileEx(self.name, 0, &system);
    free(rewritten);
    if (mesh->scene) return THRONG_OK;
    if (self.failure.status)
        return FAIL(error, self.failure.status, "%s: it needs %s", thg_io_path_for_message(path), self.failure.message);
    return BAD_FILE(error, "%s: the file is damaged or cut short: %.200s", thg_io_path_for_message(path),
                    aiGetErrorString());
}

void thg_io_mesh_release(imported_mesh *mesh)
{
    if (mesh->scene) aiReleaseImport(mesh->scene);
    thg_io_gltf_free(&mesh->gltf);
    free(mesh->contents.data);
    *mesh = (imported_mesh){0};
}

// Returns the length of the index and the colon that a name from a glTF 2 file starts with, or 0.
static size_t prefix_length(const imported_mesh *self, const char *name)
{
    size_t digits = strspn(name, "0123456789");
    return self->gltf.root && digits && name[digits] == ':' ? digits + 1 : 0;
}

const char *thg_io_mesh_name(const imported_mesh *self, const struct aiString *name)
{
    return name->data + prefix_length(self, name->data);
}

static const json_t *element_named(const imported_mesh *self, const char *list, const char *name)
{
    if (!prefix_length(self, name)) return NULL;
    return json_array_get(json_object_get(self->gltf.root, list), strtoul(name, NULL, 10));
}

bool thg_io_mesh_is_pivot(const imported_mesh *self, const struct aiNode *node)
{
    return !self->gltf.root && strstr(node->mName.data, "_$AssimpFbx$_");
}

const json_t *thg_io_gltf_node(const imported_mesh *self, const struct aiNode *node)
{
    return element_named(self, "nodes", node->mName.data);
}

const struct aiMaterial *thg_io_mesh_material(const imported_mesh *self, const struct aiMesh *mesh)
{
    return mesh->mMaterialIndex < self->scene->mNumMaterials ? self->scene->mMaterials[mesh->mMaterialIndex] : NULL;
}

const json_t *thg_io_gltf_material(const imported_mesh *self, const struct aiMesh *mesh)
{
    struct aiString name = {0};
    if (thg_io_mesh_material(self, mesh))
        (void)aiGetMaterialString(thg_io_mesh_material(self, mesh), AI_MATKEY_NAME, &name);
    return element_named(self, "materials", name.data);
}
