// The state and the widgets that the panels share. The panels are in C++ because Dear ImGui is.
#ifndef THRONG_VIEWER_UI_PANELS_H
#define THRONG_VIEWER_UI_PANELS_H

#include <imgui.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>

extern "C" {
#include "../../cli/inspection_json.h"
#include "../../cli/output.h"
#include "ui/inspector_help.h"
#include "ui/ui.h"
}

// A short string, formatted as by printf, that converts to const char *.
struct short_text {
    char text[THRONG_MESSAGE_SIZE];
    short_text() : text() {}
    explicit short_text(const char *format, ...) __attribute__((format(printf, 2, 3)));
    operator const char *() const { return text; }
};

// What is costly to read from the world. It is kept until the world changes, and during playback is read five times a
// second.
struct world_readout {
    uint32_t revision; // The session's revision when this was read.
    double time;
    throng_agent_id agent;
    throng_inspection inspection;
    json_t *json;       // The inspection as JSON.
    throng_stats stats; // Zero unless the Statistics panel is open.
    hash_text hash;     // Empty during playback.
};

// What the last frame showed, by name, for --report. Without that option both objects are null.
struct ui_report {
    json_t *texts;
    json_t *controls; // The corners of each control.
};

struct ui {
    viewer *app;
    float scale;
    ImFont *large_font;
    ui_report report;
    world_readout readout;
    ref_list objects; // Scratch space for the lists of combo boxes.
    string_list changes;
    char search[THRONG_NAME_SIZE];
    char typed_path[1024];      // In the list of scenes.
    json_t *scene_descriptions; // Of the built-in scenes, by name. Null until they are first listed.
    int32_t best_kills;
    short_text processor;
};

// Colours are 0xRRGGBBAA, as elsewhere.
const uint32_t ACCENT = 0x58b8ffff, GOOD = 0x9be564ff, WARNING = 0xffc14dff, BAD = 0xff6a6aff, DIM = 0x98a2b3ff,
               BRIGHT = 0xeef1f6ff;

inline ImU32 im_colour(uint32_t colour)
{
    return IM_COL32(colour >> 24, colour >> 16 & 255, colour >> 8 & 255, colour & 255);
}
inline ImVec4 im_colour_vec4(uint32_t colour) { return ImGui::ColorConvertU32ToFloat4(im_colour(colour)); }

// A key, with spaces for its underscores.
short_text key_as_words(const char *key);

// A number with commas between the thousands.
short_text format_count(int64_t number);

// Each adds to the report: a text, or the corners of the last control drawn.
void report_text(ui_report &report, const char *name, const char *text);
void report_control(ui_report &report, const char *name);

void wrapped_text(uint32_t colour, const char *text);

// Shows a tooltip while the last item is hovered. `text` may be null.
void tooltip(const char *text);

// Draws a small square of colour, and stays on the line.
void swatch(uint32_t colour);

// Stays on the line, after a wide space.
void wide_gap();
bool button(ui_report &report, const char *label, const char *help, bool highlighted = false, float width = 0);

// A combo box of the names that `name` gives, from 0 until it returns null. Returns whether the value changed.
bool enum_combo(ui_report &report, const char *id, int32_t *value, const char *(*name)(int32_t));

// Begins a table with a column of names and a column of values. If it returns true, call ImGui::EndTable.
bool begin_rows(const char *id, float name_width_fraction = 0.48f);

// Begins a row with its name, and moves to the column of values.
void row_name(const char *name, uint32_t colour = DIM, const char *help = nullptr);

// A whole row of text, which the report lists as GROUP.NAME.
void text_row(ui_report &report, const char *group, const char *name, const char *value, const char *help = nullptr);

// Begins a window that has no title and cannot be moved. A size of 0 fits its contents.
void begin_fixed_window(const char *id, ImVec2 corner, ImVec2 size, ImGuiWindowFlags extra_flags = 0,
                        ImVec2 pivot = ImVec2(0, 0));

// Begins a rounded window over the picture, whose height fits its contents, and its width too if that is 0.
void begin_card(const char *id, ImVec2 corner, ImVec2 pivot, float opacity, float width = 0,
                ImGuiWindowFlags flags = ImGuiWindowFlags_NoInputs);

// Begins a row with its name, level with the text of the control that follows.
void control_name(const char *name, const char *help = nullptr);

// The control for one parameter; returns whether the value changed. With `on_enter`, numbers are typed and not dragged,
// and change only when Enter is pressed.
bool param_control(const throng_param *row, void *field, bool on_enter);

// A parameter's help text, with its range and its default, which is at `initial`.
short_text param_help(const throng_param *row, const void *initial);

void show_toolbar(ui &self);
void show_tools(ui &self);
void show_timeline(ui &self);
void show_inspector(ui &self);
void show_overlays(ui &self);
void show_parameters(ui &self);
void show_statistics(ui &self);

// The parts of the interface that lie over the picture.
void show_labels(ui &self);
void show_summary(ui &self);
void show_notices(ui &self);
void show_help(ui &self);
void show_tool_options(ui &self);
void show_selection_box(ui &self);
void show_dialogs(ui &self);
void show_play_mode(ui &self);

#endif
