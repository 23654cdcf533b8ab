#include "support/output.h"

#include "support/input.h"
#include "throng/io/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
static char *resolve_links(const char *path) { return _strdup(path); }
static bool may_write(const char *path) { return _access(path, 2) == 0; }
static bool reach_disk(FILE *stream) { return _commit(_fileno(stream)) == 0; }
static bool replace(const char *from, const char *to)
{
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}
#else
#include <unistd.h>
static char *resolve_links(const char *path) { return realpath(path, NULL); }
static bool may_write(const char *path) { return access(path, W_OK) == 0; }
static bool reach_disk(FILE *stream) { return fsync(fileno(stream)) == 0 || errno == EINVAL; }
static bool replace(const char *from, const char *to)
{
    struct stat old;
    if (stat(to, &old) == 0) (void)chmod(from, old.st_mode & 0777);
    return rename(from, to) == 0;
}
#endif

static throng_status refuse(const char *path, int cause, throng_error *error)
{
    return BAD_FILE(error, "%s: cannot write: %s", path_for_message(path), strerror(cause));
}

// Exclusive creation steps over the partial files of other programs, running or killed.
static FILE *create_partial(output *file)
{
    size_t room = strlen(file->path) + sizeof ".1000.part";
    char *name = malloc(room);
    if (!name) return NULL;
    for (int attempt = 0; attempt < 1000; attempt++) {
        (void)snprintf(name, room, "%s.%d.part", file->path, attempt);
        FILE *stream = fopen(name, "wbx");
        if (stream) {
            file->partial_path = name;
            return stream;
        }
        if (errno != EEXIST) break;
    }
    int cause = errno;
    free(name);
    errno = cause;
    return NULL;
}

static bool is_special(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 && (about.st_mode & S_IFMT) != S_IFREG;
}

throng_status output_open(output *file, const char *path, throng_error *error)
{
    *file = (output){0};
    if (!*path) return BAD_FILE(error, "the name of the file to write is empty");
    struct stat about;
    bool exists = stat(path, &about) == 0, direct = is_special(path);
    if (exists && !may_write(path)) return refuse(path, errno, error);
    file->path = exists && !direct ? resolve_links(path) : strdup(path);
    if (file->path) file->stream = direct ? fopen(path, "wb") : create_partial(file);
    if (file->stream) return THRONG_OK;
    int cause = errno;
    output_discard(file);
    return refuse(path, cause, error);
}

static void note_failure(output *file)
{
    if (!file->failure) file->failure = errno ? errno : EIO;
}

void output_write(output *file, const void *data, size_t length)
{
    if (!file->failure && fwrite(data, 1, length, file->stream) != length) note_failure(file);
}

throng_status output_status(const output *file, throng_error *error)
{
    return file->failure ? refuse(file->path, file->failure, error) : THRONG_OK;
}

throng_status output_flush(output *file, throng_error *error)
{
    if (fflush(file->stream) != 0 || (file->partial_path && !reach_disk(file->stream))) note_failure(file);
    return output_status(file, error);
}

throng_status output_commit(output *file, throng_error *error)
{
    (void)output_flush(file, NULL);
    if (fclose(file->stream) != 0) note_failure(file);
    file->stream = NULL;
    if (!file->failure && file->partial_path && !replace(file->partial_path, file->path)) note_failure(file);
    if (!file->failure) {
        free(file->partial_path);
        file->partial_path = NULL;
    }
    throng_status status = output_status(file, error);
    output_discard(file);
    return status;
}

void output_discard(output *file)
{
    if (file->stream) (void)fclose(file->stream);
    if (file->partial_path) (void)remove(file->partial_path);
    free(file->partial_path);
    free(file->path);
    *file = (output){0};
}

throng_status throng_file_check_writable(const char *path, throng_error *error)
{
    REQUIRE(error, path);
    struct stat about;
    // Opening and closing a pipe would end its reader's input.
    if (is_special(path) && stat(path, &about) == 0 && (about.st_mode & S_IFMT) != S_IFDIR)
        return may_write(path) ? THRONG_OK : refuse(path, errno, error);
    output file;
    TRY(output_open(&file, path, error));
    output_discard(&file);
    return THRONG_OK;
}

throng_status throng_file_save_surface(const char *path, const throng_surface *surface, throng_error *error)
{
    REQUIRE(error, path);
    size_t size;
    TRY(throng_surface_save(surface, NULL, 0, &size, error));
    void *bytes = malloc(size);
    output file;
    throng_status status = bytes ? throng_surface_save(surface, bytes, size, &size, error) : NO_MEMORY(error);
    if (status == THRONG_OK) status = output_open(&file, path, error);
    if (status == THRONG_OK) {
        output_write(&file, bytes, size);
        status = output_commit(&file, error);
    }
    free(bytes);
    return status;
}
