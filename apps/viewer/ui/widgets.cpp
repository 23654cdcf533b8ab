// The widgets that panels are made of. Text from a scene is never used as a format string, or as a control's label.
#include "ui/panels.h"

#include <initializer_list>
#include <stdarg.h>

short_text::short_text(const char *format, ...) // NOLINT(cert-dcl50-cpp): the compiler checks it as printf
{
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
}

short_text key_as_words(const char *key)
{
    short_text words("%s", key);
    underscores_to_spaces(words.text);
    return words;
}

short_text format_count(int64_t number)
{
    return number < 1000 ? short_text("%d", static_cast<int>(number))
                         : short_text("%s,%03d", format_count(number / 1000).text, static_cast<int>(number % 1000));
}

void report_text(ui_report &report, const char *name, const char *text)
{
    if (report.texts) json_object_set_new(report.texts, name, json_string(text));
}

void report_control(ui_report &report, const char *name)
{
    ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
    if (report.controls && ImGui::IsItemVisible())
        json_object_set_new(report.controls, name, json_pack("[ffff]", min.x, min.y, max.x, max.y));
}

void wrapped_text(uint32_t colour, const char *text)
{
    ImGui::PushStyleColor(ImGuiCol_Text, im_colour(colour));
    ImGui::TextWrapped("%s", text);
    ImGui::PopStyleColor();
}

void tooltip(const char *text)
{
    if (!text || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(24 * ImGui::GetFontSize());
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void swatch(uint32_t colour)
{
    float size = ImGui::GetFontSize();
    ImVec2 at = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled(ImVec2(at.x, at.y + 0.15f * size),
                                              ImVec2(at.x + 0.7f * size, at.y + 0.85f * size), im_colour(colour), 2);
    ImGui::Dummy(ImVec2(0.7f * size, size));
    ImGui::SameLine();
}

bool button(ui_report &report, const char *label, const char *help, bool highlighted, float width)
{
    for (ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered})
        ImGui::PushStyleColor(part, ImGui::GetStyleColorVec4(highlighted ? ImGuiCol_ButtonActive : part));
    bool pressed = ImGui::Button(label, ImVec2(width, 0));
    ImGui::PopStyleColor(2);
    report_control(report, label);
    tooltip(help);
    return pressed;
}

bool enum_combo(ui_report &report, const char *id, int32_t *value, const char *(*name)(int32_t))
{
    int32_t before = *value;
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo(short_text("##%s", id), key_as_words(name(*value)), ImGuiComboFlags_HeightLarge)) {
        report_control(report, id);
        return false;
    }
    for (int32_t i = 0; name(i); i++) {
        if (ImGui::Selectable(key_as_words(name(i)), i == before)) *value = i;
        report_control(report, short_text("%s.%s", id, name(i)));
    }
    ImGui::EndCombo();
    return *value != before;
}

bool begin_rows(const char *id, float name_width_fraction)
{
    if (!ImGui::BeginTable(id, 2, ImGuiTableFlags_RowBg)) return false;
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch, name_width_fraction);
    ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch, 1 - name_width_fraction);
    return true;
}

void row_name(const char *name, uint32_t colour, const char *help)
{
    ImGui::TableNextColumn();
    wrapped_text(colour, name);
    tooltip(help);
    ImGui::TableNextColumn();
}

void text_row(ui_report &report, const char *group, const char *name, const char *value, const char *help)
{
    row_name(key_as_words(name), DIM, help);
    wrapped_text(BRIGHT, value);
    tooltip(help);
    if (report.texts) report_text(report, short_text("%s.%s", group, name), value);
}

void begin_fixed_window(const char *id, ImVec2 corner, ImVec2 size, ImGuiWindowFlags extra_flags, ImVec2 pivot)
{
    ImGui::SetNextWindowPos(corner, ImGuiCond_Always, pivot);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoNav | extra_flags);
}

void begin_card(const char *id, ImVec2 corner, ImVec2 pivot, float opacity, float width, ImGuiWindowFlags flags)
{
    ImGui::SetNextWindowBgAlpha(opacity);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ImGui::GetStyle().FrameRounding);
    begin_fixed_window(id, corner, ImVec2(width, 0), flags, pivot);
    ImGui::PopStyleVar();
}

void control_name(const char *name, const char *help)
{
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    wrapped_text(DIM, name);
    tooltip(help);
    ImGui::TableNextColumn();
}

void wide_gap() { ImGui::SameLine(0, 1.2f * ImGui::GetFontSize()); }
