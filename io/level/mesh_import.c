// Opens a mesh file with assimp. assimp reads through the callbacks here, so that it gets decoded text under an ASCII
// name, and so that the size limit also applies to the other files that a mesh names.
#include "level/mesh_import.h"

#include "level/mesh_checks.h"
#include "support/memory.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The file that is being imported.
typedef struct import_source {
    const char *path;
    char name[16]; // The name that assimp is given: "level" and the extension.
    buffer contents;
    throng_error failure; // Why a file that this one names could not be read.
} import_source;

// A file in memory that assimp has open.
typedef struct open_file {
    struct aiFile file;
    buffer contents;
    size_t position;
    bool owns_contents;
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

// Decodes percent escapes in place, and leaves any other % as it is. glTF names its buffers by URI, in which a space is
// %20.
static void decode_uri(char *text)
{
    char *out = text;
    for (; *text; text++) {
        bool escaped = text[0] == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
        *out++ = (char)(escaped ? strtol((char[]){text[1], text[2], 0}, NULL, 16) : *text);
        text += escaped ? 2 : 0;
    }
    *out = 0;
}

// Reads another file that assimp asks for, such as a glTF buffer, by its name as written or else decoded as a URI.
static bool read_linked_file(import_source *self, const char *name, buffer *contents)
{
    // An OBJ has the names of its materials itself, and nothing else about them matters, so its .mtl is never read.
    static const char no_materials[] = "# assimp refuses a file that is empty.\n";
    if (thg_io_path_has_extension(self->name, ".obj"))
        return thg_io_input_copy(name, no_materials, strlen(no_materials), contents, NULL) == THRONG_OK;
    if (thg_io_path_has_extension(self->name, ".fbx")) return false;
    char *decoded = strdup(name);
    if (decoded) decode_uri(decoded);
    const char *const spellings[] = {name, decoded};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(spellings) && spellings[i] && !found; i++) {
        char *path = thg_io_path_relative_to_file(self->path, spellings[i]);
        throng_error failure = {THRONG_ERROR_MEMORY, "out of memory"};
        found = path && thg_io_input_read(path, contents, &failure) == THRONG_OK;
        if (!found && !self->failure.status) self->failure = failure;
        free(path);
    }
    if (found) self->failure.status = THRONG_OK;
    free(decoded);
    return found;
}

static struct aiFile *on_open(struct aiFileIO *system, const char *name, const char *mode)
{
    import_source *self = (import_source *)(void *)system->UserData;
    open_file *opened = *mode == 'r' ? thg_io_allocate_zeroed(1, sizeof *opened) : NULL;
    if (!opened) return NULL;
    if (strncmp(name, "./", 2) == 0) name += 2;
    *opened = (open_file){
        {on_read, NULL, on_tell, on_size, on_seek, on_flush, NULL}, self->contents, 0, strcmp(name, self->name) != 0};
    if (!opened->owns_contents || read_linked_file(self, name, &opened->contents)) return &opened->file;
    free(opened);
    return NULL;
}

static void on_close(struct aiFileIO *system, struct aiFile *file)
{
    (void)system;
    open_file *self = (open_file *)file;
    if (self->owns_contents) free(self->contents.data);
    free(self);
}

// Reads the file, decodes it if it is text, and checks it.
static throng_status read_and_check(import_source *self, throng_error *error)
{
    TRY(thg_io_input_read(self->path, &self->contents, error));
    (void)snprintf(self->name, sizeof self->name, "level%s", strrchr(self->path, '.'));
    for (char *letter = self->name; *letter; letter++) *letter = (char)tolower((unsigned char)*letter);
    if (!self->contents.length) return BAD_FILE(error, "%s: the file is empty", thg_io_path_for_message(self->path));
    if (strncmp(self->contents.data, "version https://git-lfs", strlen("version https://git-lfs")) == 0)
        return BAD_FILE(error, "%s: this is a Git LFS pointer, and not the file; run git lfs pull",
                        thg_io_path_for_message(self->path));
    if (thg_io_path_has_extension(self->name, ".glb")) return thg_io_mesh_check_glb(self->path, &self->contents, error);
    if (strncmp(self->contents.data, "Kaydara FBX Binary", strlen("Kaydara FBX Binary")) == 0) return THRONG_OK;
    TRY(thg_io_input_decode(self->path, &self->contents, error));
    if (thg_io_path_has_extension(self->name, ".gltf"))
        return thg_io_mesh_check_gltf(self->path, (span){self->contents.data, self->contents.length}, error);
    return thg_io_path_has_extension(self->name, ".obj") ? thg_io_mesh_check_obj(self->path, &self->contents, error)
                                                         : THRONG_OK;
}

throng_status thg_io_mesh_import(const char *path, const struct aiScene **scene, throng_error *error)
{
    import_source self = {.path = path};
    throng_status status = read_and_check(&self, error);
    struct aiFileIO system = {on_open, on_close, (char *)&self};
    *scene = status == THRONG_OK ? aiImportFileEx(self.name, aiProcess_Triangulate, &system) : NULL;
    free(self.contents.data);
    if (*scene || status != THRONG_OK) return status;
    if (self.failure.status)
        return FAIL(error, self.failure.status, "%s: it needs %s", thg_io_path_for_message(path), self.failure.message);
    return BAD_FILE(error, "%s: the file is damaged or cut short: %.200s", thg_io_path_for_message(path),
                    aiGetErrorString());
}
