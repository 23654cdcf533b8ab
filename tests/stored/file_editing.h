// Rewriting a save or a surface of format 2, as another version of the library might have written it.
#ifndef THRONG_TESTS_STORED_FILE_EDITING_H
#define THRONG_TESTS_STORED_FILE_EDITING_H

#include "base/serialize/sections.h"
#include "support/bytes.h"

// The sections come out in reverse order, and each list is split into two columns with its fields in reverse order and
// no packed bits. Sections of plain bytes stay as they are. A field is named as "section/field".
typedef struct file_edit {
    bool narrows;        // each number takes the smallest type that holds it, and otherwise 64 bits
    const char *dropped; // a section or a field to leave out, or null
    const char *changed; // a field to set in every record, or null
    double value;        // for that field
    const char *added;   // the name of a section of one number to add, or null
} file_edit;

bytes edited_file(bytes file, file_edit edit);

// Changes the version of the rules that a save says it is from.
void set_rules_version(bytes save, uint32_t version);

// Overwrites a save's section of plain bytes with rubbish.
void spoil_section(bytes save, const char *name);

// Fails the test unless the fields of a stream's sections cover every byte of their records, no bit is in two fields,
// and no two fields of one list share a name.
void assert_fully_described(byte_stream sections);

// The sections of a save or a surface.
byte_stream sections_of(bytes file);

// Writes a new fixture, and frees its bytes.
void write_fixture(const char *path, bytes contents);

#endif
