// A control for each type of row in a parameter table.
#include "ui/panels.h"

static bool edit_numbers(const throng_param *row, float *parts, int count, bool on_enter)
{
    float low = static_cast<float>(row->min), high = static_cast<float>(row->max), largest = 0;
    for (int i = 0; i < count; i++) largest = fmaxf(largest, fabsf(parts[i]));
    float speed = fminf(0.005f * fmaxf(largest, count == 3 ? 10 : 0.2f), (high - low) / 200);
    phrase format(count == 1 && !on_enter ? "%%.6g %s" : "%%.6g", row->unit);
    if (on_enter)
        return ImGui::InputScalarN("", ImGuiDataType_Float, parts, count, nullptr, nullptr, format,
                                   ImGuiInputTextFlags_EnterReturnsTrue);
    if (!ImGui::DragScalarN("", ImGuiDataType_Float, parts, count, speed, &low, &high, format,
                            ImGuiSliderFlags_AlwaysClamp))
        return false;
    // A drag gives three digits, which read well in a scene. What is typed stays as it is.
    for (int i = 0; count == 1 && !ImGui::GetIO().WantTextInput && i < count; i++)
        parts[i] = clamped(strtof(phrase("%.3g", parts[i]), nullptr), low, high);
    return true;
}

static bool edit_range(const throng_param *row, throng_range *range, bool on_enter)
{
    float ends[] = {range->min, range->max};
    if (!edit_numbers(row, ends, 2, on_enter)) return false;
    // The end that moves pushes the other, but not while its first digits are typed.
    bool typing = ImGui::GetIO().WantTextInput && !on_enter;
    if (ends[0] > ends[1] && typing && ends[0] == range->min) return false;
    *range = ends[0] != range->min ? throng_range{ends[0], fmaxf(ends[0], ends[1])}
                                   : throng_range{fminf(ends[0], ends[1]), ends[1]};
    return true;
}

static bool edit_mask(uint32_t *mask)
{
    phrase layers;
    for (int layer = 0; layer < 32; layer++)
        if (*mask >> layer & 1) layers = phrase("%s%s%d", layers.text, layers.text[0] ? " " : "layers ", layer);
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
        ImGui::CheckboxFlags(phrase("%u", layer), mask, 1u << layer);
    }
    ImGui::EndCombo();
    return *mask != before;
}

static bool edit_choice(const throng_param *row, int32_t *value)
{
    if (!ImGui::BeginCombo("", spoken(row->choices[*value]))) return false;
    int32_t before = *value;
    for (int32_t i = 0; row->choices[i]; i++)
        if (ImGui::Selectable(spoken(row->choices[i]), i == before)) *value = i;
    ImGui::EndCombo();
    return *value != before;
}

static bool edit_switch(throng_bool *value)
{
    bool on = *value != 0, changed = ImGui::Checkbox("", &on);
    *value = on;
    return changed;
}

static bool edit_whole(const throng_param *row, int32_t *value, bool on_enter)
{
    if (on_enter) return ImGui::InputInt("", value, 0, 0, ImGuiInputTextFlags_EnterReturnsTrue);
    return ImGui::DragInt("", value, fmaxf(0.1f, 0.005f * fabsf(static_cast<float>(*value))),
                          static_cast<int>(row->min), static_cast<int>(row->max), phrase("%%d %s", row->unit),
                          ImGuiSliderFlags_AlwaysClamp);
}

bool edit_field(const throng_param *row, void *field, bool on_enter)
{
    ImGui::SetNextItemWidth(-1);
    switch (row->type) {
    case THRONG_PARAM_BOOL: return edit_switch(static_cast<throng_bool *>(field));
    case THRONG_PARAM_INT: return edit_whole(row, static_cast<int32_t *>(field), on_enter);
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

phrase describe_row(const throng_param *row, const void *initial)
{
    const float *parts = static_cast<const float *>(initial);
    const int32_t *whole = static_cast<const int32_t *>(initial);
    phrase bounds("From %g to %g%s%s.", row->min, row->max, *row->unit ? " " : "", row->unit);
    switch (row->type) {
    case THRONG_PARAM_BOOL: return phrase("%s\n\n%s by default.", row->help, *whole ? "On" : "Off");
    case THRONG_PARAM_ENUM: return phrase("%s\n\nBy default %s.", row->help, spoken(row->choices[*whole]).text);
    case THRONG_PARAM_INT: return phrase("%s\n\n%s By default %d.", row->help, bounds.text, *whole);
    case THRONG_PARAM_FLOAT:
    case THRONG_PARAM_RANGE:
    case THRONG_PARAM_VEC3: return phrase("%s\n\n%s By default %g.", row->help, bounds.text, *parts);
    default: return phrase("%s", row->help);
    }
}
