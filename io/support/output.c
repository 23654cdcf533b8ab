// Atomic file output, and the public calls that only need it.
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
static bool sync_to_disk(FILE *stream) { return _commit(_fileno(stream)) == 0; }
static bool replace_file(const char *from, const char *to)
{
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}
#else
#include <unistd.h>
static char *resolve_links(const char *path) { return realpath(path, NULL); }
static bool may_write(const char *path) { return access(path, W_OK) == 0; }
static bool sync_to_disk(FILE *stream) { return fsync(fileno(stream)) == 0 || errno == EINVAL; }
static bool replace_file(const char *from, const char *to)
{
    struct stat old;
    if (stat(to, &old) == 0) (void)chmod(from, old.st_mode & 0777);
    return rename(from, to) == 0;
}
#endif

static throng_status write_error(const char *path, int error_number, throng_error *error)
{
    return BAD_FILE(error, "%s: cannot write: %s", thg_io_path_for_message(path), strerror(error_number));
}

// Creates the temporary file. Exclusive creation skips the names that other processes, running or killed, have taken.
static FILE *create_temporary(output *file)
{
    size_t size = strlen(file->path) + sizeof ".1000.part";
    char *name = malloc(size);
    if (!name) return NULL;
    for (int attempt = 0; attempt < 1000; attempt++) {
        (void)snprintf(name, size, "%s.%d.part", file->path, attempt);
        FILE *stream = fopen(name, "wbx");
        if (stream) {
            file->temporary_path = name;
            return stream;
        }
        if (errno != EEXIST) break;
    }
    int error_number = errno;
    free(name);
    errno = error_number;
    return NULL;
}

// Whether a path names something other than a regular file, such as a device, a pipe or a folder.
static bool is_special_file(const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && (info.st_mode & S_IFMT) != S_IFREG;
}

throng_status thg_io_output_open(output *file, const char *path, throng_error *error)
{
    *file = (output){0};
    if (!*path) return BAD_FILE(error, "the name of the file to write is empty");
    struct stat info;
    bool exists = stat(path, &info) == 0, direct = is_special_file(path);
    if (exists && !may_write(path)) return write_error(path, errno, error);
    file->path = exists && !direct ? resolve_links(path) : strdup(path);
    if (file->path) file->stream = direct ? fopen(path, "wb") : create_temporary(file);
    if (file->stream) return THRONG_OK;
    int error_number = errno;
    thg_io_output_discard(file);
    return write_error(path, error_number, error);
}

static void record_errno(output *file)
{
    if (!file->first_errno) file->first_errno = errno ? errno : EIO;
}

void thg_io_output_write(output *file, const void *data, size_t length)
{
    if (!file->first_errno && fwrite(data, 1, length, file->stream) != length) record_errno(file);
}

throng_status thg_io_output_status(const output *file, throng_error *error)
{
    return file->first_errno ? write_error(file->path, file->first_errno, error) : THRONG_OK;
}

throng_status thg_io_output_flush(output *file, throng_error *error)
{
    if (fflush(file->stream) != 0 || (file->temporary_path && !sync_to_disk(file->stream))) record_errno(file);
    return thg_io_output_status(file, error);
}

throng_status thg_io_output_commit(output *file, throng_error *error)
{
    (void)thg_io_output_flush(file, NULL);
    if (fclose(file->stream) != 0) record_errno(file);
    file->stream = NULL;
    if (!file->first_errno && file->temporary_path && !replace_file(file->temporary_path, file->path))
        record_errno(file);
    if (!file->first_errno) {
        free(file->temporary_path);
        file->temporary_path = NULL;
    }
    throng_status status = thg_io_output_status(file, error);
    thg_io_output_discard(file);
    return status;
}

void thg_io_output_discard(output *file)
{
    if (file->stream) (void)fclose(file->stream);
    if (file->temporary_path) (void)remove(file->temporary_path);
    free(file->temporary_path);
    free(file->path);
    *file = (output){0};
}

throng_status thg_io_output_write_file(const char *path, const span *parts, size_t count, throng_error *error)
{
    output file;
    TRY(thg_io_output_open(&file, path, error));
    for (size_t i = 0; i < count; i++) thg_io_output_write(&file, parts[i].data, parts[i].length);
    return thg_io_output_commit(&file, error);
}

throng_status throng_file_check_writable(const char *path, throng_error *error)
{
    REQUIRE(error, path);
    struct stat info;
    // Opening and closing a pipe would end its reader's input.
    if (is_special_file(path) && stat(path, &info) == 0 && (info.st_mode & S_IFMT) != S_IFDIR)
        return may_write(path) ? THRONG_OK : write_error(path, errno, error);
    output file;
    TRY(thg_io_output_open(&file, path, error));
    thg_io_output_discard(&file);
    return THRONG_OK;
}

throng_status throng_file_save_surface(const char *path, const throng_surface *surface, throng_error *error)
{
    REQUIRE(error, path);
    size_t size;
    TRY(throng_surface_save(surface, NULL, 0, &size, error));
    void *bytes = malloc(size);
    throng_status status = bytes ? throng_surface_save(surface, bytes, size, &size, error) : NO_MEMORY(error);
    if (status == THRONG_OK) status = thg_io_output_write_file(path, &(span){bytes, size}, 1, error);
    free(bytes);
    return status;
}
