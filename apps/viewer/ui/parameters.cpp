// The Parameters panel, whose controls are generated from the parameter tables.
#include "ui/panels.h"

#include <string.h>

namespace
{

// The def that is being edited, and its defaults.
struct edit_context {
    ui &panels;
    any_def def, initial;
};

void show_parameter(edit_context &self, const throng_param *row, const char *path, const char *name, uint32_t offset)
{
    session &current = self.panels.app->session;
    char *field = reinterpret_cast<char *>(&self.def) + offset;
    const char *initial = reinterpret_cast<const char *>(&self.initial) + offset;
    ImGui::PushID(path);
    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    wrapped_text(memcmp(field, initial, row->size) != 0 ? BRIGHT : DIM, key_as_words(name));
    if (ImGui::IsItemHovered()) tooltip(short_text("%s\nRight-click to reset it.", param_help(row, initial).text));
    bool reset = ImGui::IsItemClicked(ImGuiMouseButton_Right) && !current.replay;
    if (reset) memcpy(field, initial, row->size);
    ImGui::TableNextColumn();
    ImGui::BeginDisabled(current.replay != nullptr);
    bool changed = param_control(row, field, self.panels.app->parameters_of.kind == KIND_BAKE);
    ImGui::EndDisabled();
    report_control(self.panels.report, path);
    if (ImGui::IsItemHovered()) tooltip(param_help(row, initial));
    if (changed || reset) session_set_parameter(&current, self.panels.app->parameters_of, &self.def, path);
    ImGui::PopID();
}

// Whether a row is an unused entry of a director's mix or of a spawner's points.
bool is_unused_entry(const edit_context &self, const char *prefix, int32_t index)
{
    if (strcmp(prefix, "mix.") == 0) return !self.def.director.mix[index].archetype.index;
    return strcmp(prefix, "points.") == 0 && index >= self.def.spawner.point_count;
}

// Shows a table's rows as a tree. During a search, the matching rows are listed flat, by their whole paths.
void show_group(edit_context &self, const throng_param_table *table, const char *prefix, uint32_t offset)
{
    const char *search = self.panels.search;
    const throng_param *row;
    for (int32_t i = 0; (row = throng_param_at(table, i)) != nullptr; i++) {
        if (!param_is_editable(row) || is_unused_entry(self, prefix, i)) continue;
        short_text path("%s%s", prefix, row->name);
        if (row->type != THRONG_PARAM_GROUP) {
            if (!*search || strcasestr(key_as_words(path), key_as_words(search)))
                show_parameter(self, row, path, *search ? path.text : row->name, offset + row->offset);
            continue;
        }
        if (!*search) {
            ImGui::TableNextColumn();
            ImGui::AlignTextToFramePadding();
            bool open = ImGui::TreeNodeEx(path, ImGuiTreeNodeFlags_SpanFullWidth, "%s", key_as_words(row->name).text);
            report_control(self.panels.report, path);
            tooltip(row->help);
            ImGui::TableNextColumn();
            if (!open) continue;
        }
        show_group(self, row->table, short_text("%s.", path.text), offset + row->offset);
        if (!*search) ImGui::TreePop();
    }
}

short_text title_of(const session &current, throng_ref object)
{
    throng_scene_place title = editable_title(current.world, current.live.history.stage, object);
    const edit *addition = history_find_addition(&current.live.history, object);
    return short_text("%s%s%s", title.key, *title.name ? " " : "", addition ? addition->entity->name : title.name);
}

// The combo box of editable objects. Each name is drawn beside an empty label, since "##" in a label has a meaning to
// Dear ImGui.
void choose_object(ui &self)
{
    const session &current = self.app->session;
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.55f);
    if (!ImGui::BeginCombo("##subject", title_of(current, self.app->parameters_of), ImGuiComboFlags_HeightLarge)) {
        report_control(self.report, "subject");
        return;
    }
    editables_list(current.world, &self.objects);
    for (size_t i = 0; i < self.objects.count; i++) {
        throng_ref each = self.objects.items[i];
        if (current.replay && each.kind == KIND_BAKE) continue;
        short_text title = title_of(current, each);
        if (ImGui::Selectable(short_text("##%zu", i), refs_equal(each, self.app->parameters_of)))
            self.app->parameters_of = each;
        report_control(self.report, title);
        ImGui::SameLine();
        ImGui::TextUnformatted(title);
    }
    ImGui::EndCombo();
}

// Lists the unsaved changes from the latest back, with buttons to save or discard them.
void show_changes(ui &self)
{
    session &current = self.app->session;
    ImGui::Separator();
    if (current.replay) return wrapped_text(DIM, "A recording cannot be changed.");
    if (!self.changes.count)
        return wrapped_text(DIM, "Drag a value, or click it to type. Changes apply at once, and can then be saved.");
    ImGui::BeginChild("changes", ImVec2(0, -ImGui::GetFrameHeightWithSpacing()));
    const char *forgotten = nullptr;
    size_t first_independent = first_independent_change(&self.changes);
    for (size_t i = self.changes.count; i-- > 0;) {
        ImGui::BeginDisabled(i < first_independent);
        if (ImGui::SmallButton(short_text("x##%zu", i))) forgotten = self.changes.items[i];
        ImGui::EndDisabled();
        tooltip(i < first_independent ? "Other changes may depend on this one. Use Undo."
                                      : "Leave this out of what is saved.");
        ImGui::SameLine();
        wrapped_text(WARNING, self.changes.items[i]);
        report_text(self.report, short_text("change.%zu", i), self.changes.items[i]);
    }
    ImGui::EndChild();
    if (forgotten) session_forget_change(&current, forgotten);
    char *path = session_save_path(&current);
    if (button(self.report, "Save to the scene",
               short_text("Writes these changes into %s, and nothing else. Ctrl+S", path), true))
        session_save(&current);
    free(path);
    ImGui::SameLine();
    if (button(self.report, "Discard and reload", "Loads the scene again without them."))
        session_discard_changes(&current);
}

} // namespace

void show_parameters(ui &self)
{
    session &current = self.app->session;
    const throng_bake_def *bake = current.replay ? nullptr : &current.live.history.state.bake;
    choose_object(self);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##search", "search", self.search, sizeof self.search);
    report_control(self.report, "search");

    edit_context edited = {self, {}, {}};
    while (!editable_get(current.world, bake, self.app->parameters_of, &edited.def))
        self.app->parameters_of = throng_ref{KIND_SETTINGS, 0, 0};
    const throng_param_table *table = editable_table(self.app->parameters_of);
    throng_params_init(table, &edited.initial, throng_param_table_size(table));
    session_list_changes(&current, &self.changes);
    float footer = ImGui::GetFrameHeightWithSpacing() *
                   (1.6f + fminf(static_cast<float>(self.changes.count), 3) + (self.changes.count ? 0.4f : 0));
    ImGui::BeginChild("rows", ImVec2(0, -footer));
    if (begin_rows("rows", 0.54f)) {
        show_group(edited, table, "", 0);
        ImGui::EndTable();
    }
    ImGui::EndChild();
    session_list_changes(&current, &self.changes);
    show_changes(self);
}
