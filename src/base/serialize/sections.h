// Sections: the contents of a file from format 2 on. A section is a name, the description of a record, and a list of
// such records. Their order does not matter.
//
// Sections of one name are the columns of one list, such as the parallel arrays of the agents. They have one length,
// and a field is looked for in all of them, so it can move from one array to another.
#ifndef THRONG_BASE_SERIALIZE_SECTIONS_H
#define THRONG_BASE_SERIALIZE_SECTIONS_H

#include "base/memory.h"
#include "base/serialize/record.h"

// A file with more is refused, which bounds the time that searching it takes.
enum { MAX_SECTIONS = 1024 };

// Writes what comes before a section's records, which the caller then writes.
void thg_section_begin(byte_stream *stream, const char *name, const record_type *type, size_t count);

// Writes a whole section.
void thg_section_write(byte_stream *stream, const char *name, const record_type *type, const void *records,
                       size_t count);

// The type of a section that is plain bytes.
#define BYTE_RECORD (&thg_number_records[NUMBER_U8])

// A section that has been read. It points into the file's bytes.
typedef struct section {
    const char *name; // not closed by a zero
    uint32_t name_length;
    record_description description;
    size_t count;
    const uint8_t *records;
    uint32_t known_fields; // how many of its fields the reader has had a place for
} section;

// Reads the next section of a stream. Returns false when it is cut off or malformed.
bool thg_section_read(byte_stream *stream, section *read);

// The sections of a file. All zero is an empty one.
typedef struct section_index {
    section *sections;
    int32_t count;
    uint8_t *decoded; // the sections' bytes, when a decoder made them from an older format
    // Where a value did not fit its field, as "section.field"; empty until then.
    char misfit[2 * MAX_STORED_NAME];
} section_index;

// Rewrites the contents of a file from before format 2 as sections. Returns false when they are malformed.
typedef bool format_decoder(byte_stream contents, byte_stream *sections);

// Indexes the rest of a stream, after passing it through `decode` unless that is null. Gives THRONG_ERROR_FILE or
// THRONG_ERROR_MEMORY, without a message. The index must be destroyed even after a failure.
throng_status thg_sections_open(section_index *index, heap *heap, byte_stream stream, format_decoder *decode);
void thg_sections_destroy(section_index *index, heap *heap);

// The length of a list; 0 when the file lacks it.
size_t thg_sections_length(const section_index *index, const char *name);

// The contents of a section of plain bytes, as a stream to read. It is empty when the file has no such section.
byte_stream thg_sections_bytes(section_index *index, const char *name);

// Notes that a list is known, and is left unread on purpose.
void thg_sections_skip(section_index *index, const char *name);

// The first section with data that nothing has read or skipped, or null.
const section *thg_sections_find_unknown(const section_index *index);

// Reads a list from its start, as records of one type.
typedef struct list_reader {
    section_index *index;
    const record_type *type;
    const section *first;     // the list's first column, or null when the file lacks the list
    const section *identical; // the column whose records are the type's own, or null
    size_t left;              // records that are yet to be read
} list_reader;

list_reader thg_list_open(section_index *index, const char *name, const record_type *type);

// Reads the next `count` records. Returns false when there are fewer, or when a value does not fit.
bool thg_list_read(list_reader *list, void *records, size_t count);

// Reads a list that must have `count` records. If the file lacks the list, they get their defaults.
bool thg_list_read_all(list_reader *list, void *records, size_t count);

#endif
