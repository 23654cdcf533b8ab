// What the panels share. They are the project's only C++, since Dear ImGui is.
#ifndef THRONG_VIEWER_UI_PANELS_H
#define THRONG_VIEWER_UI_PANELS_H

#include <imgui.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>

extern "C" {
#include "ui/inspector_help.h"
#include "ui/ui.h"
}

// A short formatted text.
struct phrase {
    char text[THRONG_MESSAGE_SIZE];
    phrase() : text() {}
    explicit phrase(const char *format, ...) __attribute__((format(printf, 2, 3)));
    operator const char *() const { return text; }
};

// What is dear to work out, and is kept until the world changes. While it runs, that is five times a second.
struct readings {
    uint32_t revision;
    double time;
    throng_agent_id agent;
    throng_inspection inspection;
    json_t *panels;
    throng_stats stats; // Zero unless their panel is open.
    hash_text hash;     // Empty while it runs.
};

struct ui {
    viewer *app;
    float scale;
    ImFont *large;
    json_t *texts, *controls; // Null without --report.
    readings now;
    throng_ref subject; // Of the parameters.
    ref_list subjects;
    string_list changes;
    char search[THRONG_NAME_SIZE];
    int32_t best_kills;
    phrase processor;
};

// Colours are 0xRRGGBBAA, as elsewhere.
const uint32_t ACCENT = 0x58b8ffff, GOOD = 0x9be564ff, WARNING = 0xffc14dff, BAD = 0xff6a6aff, DIM = 0x98a2b3ff,
               BRIGHT = 0xeef1f6ff;

inline ImU32 im_colour(uint32_t colour)
{
    return IM_COL32(colour >> 24, colour >> 16 & 255, colour >> 8 & 255, colour & 255);
}
inline ImVec4 im_vector(uint32_t colour) { return ImGui::ColorConvertU32ToFloat4(im_colour(colour)); }

// A key, with spaces for its underscores.
phrase spoken(const char *key);
// With commas between the thousands.
phrase counted(int64_t number);

// Each tells the report of the last item.
void note_text(ui &self, const char *name, const char *text);
void note_control(ui &self, const char *name);

void wrapped(uint32_t colour, const char *text);
void tooltip(const char *text);
void swatch(uint32_t colour);
bool button(ui &self, const char *label, const char *help, bool lit = false, float width = 0);

// Lists names from 0 until `name` gives null.
bool choose(ui &self, const char *id, int32_t *value, const char *(*name)(int32_t));

// A table of names and values. `share` is the first column's.
bool begin_rows(const char *id, float share = 0.48f);
void row_name(const char *name, uint32_t colour = DIM, const char *help = nullptr);
void row(ui &self, const char *group, const char *name, const char *value, const char *help = nullptr);

// A window with no title that stays where it is put. A size of 0 fits its contents.
void begin_fixed(const char *id, ImVec2 corner, ImVec2 size, ImGuiWindowFlags more = 0, ImVec2 pivot = ImVec2(0, 0));

// A control for one field. With `on_enter`, a number is typed, and changes only when that is done.
bool edit_field(const throng_param *row, void *field, bool on_enter);
phrase describe_row(const throng_param *row, const void *initial);

void show_toolbar(ui &self);
void show_timeline(ui &self);
void show_inspector(ui &self);
void show_overlays(ui &self);
void show_parameters(ui &self);
void show_statistics(ui &self);

// What lies over the picture.
void show_labels(ui &self);
void show_summary(ui &self);
void show_notices(ui &self);
void show_help(ui &self);
void show_game(ui &self);

#endif
