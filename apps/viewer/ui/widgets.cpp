// The pieces that panels are made of. Text from a scene never becomes a format, or the label of a control.
#include "ui/panels.h"

#include <initializer_list>
#include <stdarg.h>

phrase::phrase(const char *format, ...) // NOLINT(cert-dcl50-cpp): the compiler checks it as printf
{
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
}

phrase spoken(const char *key)
{
    phrase words("%s", key);
    for (char *letter = words.text; (letter = strchr(letter, '_')) != nullptr;) *letter = ' ';
    return words;
}

phrase counted(int64_t number)
{
    return number < 1000 ? phrase("%d", static_cast<int>(number))
                         : phrase("%s,%03d", counted(number / 1000).text, static_cast<int>(number % 1000));
}

void note_text(ui &self, const char *name, const char *text)
{
    if (self.texts) json_object_set_new(self.texts, name, json_string(text));
}

void note_control(ui &self, const char *name)
{
    ImVec2 min = ImGui::GetItemRectMin(), max = ImGui::GetItemRectMax();
    if (self.controls && ImGui::IsItemVisible())
        json_object_set_new(self.controls, name, json_pack("[ffff]", min.x, min.y, max.x, max.y));
}

void wrapped(uint32_t colour, const char *text)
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

bool button(ui &self, const char *label, const char *help, bool lit, float width)
{
    for (ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered})
        ImGui::PushStyleColor(part, ImGui::GetStyleColorVec4(lit ? ImGuiCol_ButtonActive : part));
    bool pressed = ImGui::Button(label, ImVec2(width, 0));
    ImGui::PopStyleColor(2);
    note_control(self, label);
    tooltip(help);
    return pressed;
}

bool choose(ui &self, const char *id, int32_t *value, const char *(*name)(int32_t))
{
    int32_t before = *value;
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo(phrase("##%s", id), spoken(name(*value)), ImGuiComboFlags_HeightLarge)) {
        note_control(self, id);
        return false;
    }
    for (int32_t i = 0; name(i); i++) {
        if (ImGui::Selectable(spoken(name(i)), i == before)) *value = i;
        note_control(self, phrase("%s.%s", id, name(i)));
    }
    ImGui::EndCombo();
    return *value != before;
}

bool begin_rows(const char *id, float share)
{
    if (!ImGui::BeginTable(id, 2, ImGuiTableFlags_RowBg)) return false;
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch, share);
    ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch, 1 - share);
    return true;
}

void row_name(const char *name, uint32_t colour, const char *help)
{
    ImGui::TableNextColumn();
    wrapped(colour, name);
    tooltip(help);
    ImGui::TableNextColumn();
}

void row(ui &self, const char *group, const char *name, const char *value, const char *help)
{
    row_name(spoken(name), DIM, help);
    wrapped(BRIGHT, value);
    tooltip(help);
    if (self.texts) note_text(self, phrase("%s.%s", group, name), value);
}

void begin_fixed(const char *id, ImVec2 corner, ImVec2 size, ImGuiWindowFlags more, ImVec2 pivot)
{
    ImGui::SetNextWindowPos(corner, ImGuiCond_Always, pivot);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoNav | more);
}
