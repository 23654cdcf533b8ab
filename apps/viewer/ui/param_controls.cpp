// A control for each type of row in a parameter table.
#include "ui/panels.h"

static bool edit_numbers(const throng_param *row, float *components, int count, bool on_enter)
{
    float low = static_cast<float>(row->min), high = static_cast<float>(row->max), largest = 0;
    for (int i = 0; i < count; i++) largest = fmaxf(largest, fabsf(components[i]));
    float speed = fminf(0.005f * fmaxf(largest, count == 3 ? 10 : 0.2f), (high - low) / 200);
    short_text format(count == 1 && !on_enter ? "%%.6g %s" : "%%.6g", row->unit);
    if (on_enter)
        return ImGui::InputScalarN("", ImGuiDataType_Float, components, count, nullptr, nullptr, format,
                                   ImGuiInputTextFlags_EnterReturnsTrue);
    if (!ImGui::DragScalarN("", ImGuiDataType_Float, components, count, speed, &low, &high, format,
                            ImGuiSliderFlags_AlwaysClamp))
        return false;
    // A dragged value is rounded to three digits, which read well in a scene. A typed value is kept exactly.
    for (int i = 0; count == 1 && !ImGui::GetIO().WantTextInput && i < count; i++)
        components[i] = clamped(strtof(short_text("%.3g", components[i]), nullptr), low, high);
    return true;
}

static bool edit_range(const throng_param *row, throng_range *range, bool on_enter)
{
    float ends[] = {range->min, range->max};
    if (!edit_numbers(row, ends, 2, on_enter)) return false;
    // The end that moves pushes the other, except while the first digits of a maximum are being typed.
    bool typing = ImGui::GetIO().WantTextInput && !on_enter;
    if (ends[0] > ends[1] && typing && ends[0] == range->min) return false;
    *range = ends[0] != range->min ? throng_range{ends[0], fmaxf(ends[0], ends[1])}
                                   : throng_range{fminf(ends[0], ends[1]), ends[1]};
    return true;
}

static bool edit_mask(uint32_t *mask)
{
    short_text layers;
    for (int layer = 0; layer < 32; layer++)
        if (*mask >> layer & 1) layers = short_text("%s%s%d", layers.text, layers.text[0] ? " " : "layers ", layer);
    if (!ImGui::BeginCombo("",
                           *mask == UINT32_MAX ? "all layers"
                           : *mask             ? layers.text
                                               : "no layers",
                           ImGuiComboFlags_HeightLargest))
        return false;
    uint32_t before = *mask;
    ImGui::CheckboxFlags("all", mask, UINT32_MAX);
    for (unsigned layer = 0; layer < 32; layer++) {
        if (layer % 4) ImGui::SameLine(static_cast<float>(layer % 4) * 4.2f * ImGui::GetFontSize());
        ImGui::CheckboxFlags(short_text("%u", layer), mask, 1u << layer);
    }
    ImGui::EndCombo();
    return *mask != before;
}

static bool edit_choice(const throng_param *row, int32_t *value)
{
    if (!ImGui::BeginCombo("", key_as_words(row->choices[*value]))) return false;
    int32_t before = *value;
    for (int32_t i = 0; row->choices[i]; i++)
        if (ImGui::Selectable(key_as_words(row->choices[i]), i == before)) *value = i;
    ImGui::EndCombo();
    return *value != before;
}

static bool edit_switch(throng_bool *value)
{
    bool on = *value != 0, changed = ImGui::Checkbox("", &on);
    *value = on;
    return changed;
}

static bool edit_integer(const throng_param *row, int32_t *value, bool on_enter)
{
    if (on_enter) return ImGui::InputInt("", value, 0, 0, ImGuiInputTextFlags_EnterReturnsTrue);
    return ImGui::DragInt("", value, fmaxf(0.1f, 0.005f * fabsf(static_cast<float>(*value))),
                          static_cast<int>(row->min), static_cast<int>(row->max), short_text("%%d %s", row->unit),
                          ImGuiSliderFlags_AlwaysClamp);
}

bool param_control(const throng_param *row, void *field, bool on_enter)
{
    ImGui::SetNextItemWidth(-1);
    switch (row->type) {
    case THRONG_PARAM_BOOL: return edit_switch(static_cast<throng_bool *>(field));
    case THRONG_PARAM_INT: return edit_integer(row, static_cast<int32_t *>(field), on_enter);
    case THRONG_PARAM_MASK: return edit_mask(static_cast<uint32_t *>(field));
    case THRONG_PARAM_UINT64:
        return ImGui::InputScalar("", ImGuiDataType_U64, field, nullptr, nullptr, nullptr,
                                  ImGuiInputTextFlags_EnterReturnsTrue);
    case THRONG_PARAM_FLOAT: return edit_numbers(row, static_cast<float *>(field), 1, on_enter);
    case THRONG_PARAM_RANGE: return edit_range(row, static_cast<throng_range *>(field), on_enter);
    case THRONG_PARAM_VEC3: return edit_numbers(row, static_cast<float *>(field), 3, on_enter);
    case THRONG_PARAM_ENUM: return edit_choice(row, static_cast<int32_t *>(field));
    default: return false;
    }
}

short_text param_help(const throng_param *row, const void *initial)
{
    const float *components = static_cast<const float *>(initial);
    const int32_t *integer = static_cast<const int32_t *>(initial);
    short_text bounds("From %g to %g%s%s.", row->min, row->max, *row->unit ? " " : "", row->unit);
    switch (row->type) {
    case THRONG_PARAM_BOOL: return short_text("%s\n\n%s by default.", row->help, *integer ? "On" : "Off");
    case THRONG_PARAM_ENUM:
        return short_text("%s\n\nBy default %s.", row->help, key_as_words(row->choices[*integer]).text);
    case THRONG_PARAM_INT: return short_text("%s\n\n%s By default %d.", row->help, bounds.text, *integer);
    case THRONG_PARAM_RANGE:
        if (row->initial_width != 0)
            return short_text("%s\n\n%s By default %g to %g.", row->help, bounds.text, components[0], components[1]);
        return short_text("%s\n\n%s By default %g.", row->help, bounds.text, *components);
    case THRONG_PARAM_FLOAT:
    case THRONG_PARAM_VEC3: return short_text("%s\n\n%s By default %g.", row->help, bounds.text, *components);
    default: return short_text("%s", row->help);
    }
}
