#include "report.h"

#include "support.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

label format_label(const char *format, ...)
{
    label result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

label count_label(int count)
{
    if (count < 1000) return format_label("%d", count);
    return format_label("%s,%03d", count_label(count / 1000).text, count % 1000);
}

label value_label(double value)
{
    if (value >= 100 && value < 1e9) return count_label((int)lround(value));
    return format_label("%.*f", value >= 10 ? 1 : value >= 1 ? 2 : 3, value);
}

enum { MOST_COLUMNS = THRONG_MAX_PASSES + 4 };

// Cells are added row by row, the headings first.
typedef struct table {
    int columns;
    int text_columns; // these come first and align left; the rest align right
    int cell_count;
    label cells[(2 * MOST_RESULTS + 1) * MOST_COLUMNS];
} table;

static void add(table *table, label cell) { table->cells[table->cell_count++] = cell; }
static void add_text(table *table, const char *text) { add(table, format_label("%s", text)); }

static void add_headings(table *table, const char *const *headings, int count)
{
    for (int i = 0; i < count; i++) add_text(table, headings[i]);
    table->columns += count;
}

static void write_rule(FILE *file, const table *table, const int *widths)
{
    for (int column = 0; column < table->columns; column++) {
        fputc('|', file);
        for (int i = 0; i <= widths[column]; i++) fputc('-', file);
        fputc(column < table->text_columns ? '-' : ':', file);
    }
    fputs("|\n", file);
}

// Writes the table, unless it has only headings, and empties it.
static void flush_table(FILE *file, table *table)
{
    int widths[MOST_COLUMNS] = {0};
    for (int i = 0; i < table->cell_count; i++) {
        int width = (int)strlen(table->cells[i].text);
        if (width > widths[i % table->columns]) widths[i % table->columns] = width;
    }
    for (int i = 0; i < table->cell_count && table->cell_count > table->columns; i++) {
        int column = i % table->columns;
        if (i == 0) fputc('\n', file);
        fprintf(file, "| %*s ", column < table->text_columns ? -widths[column] : widths[column], table->cells[i].text);
        if (column == table->columns - 1) fputs("|\n", file);
        if (i == table->columns - 1) write_rule(file, table, widths);
    }
    table->columns = table->cell_count = 0;
}

static void add_entry_headings(table *table)
{
    static const char *const headings[] = {"Contestant", "Scene", "Count", "Threads"};
    add_headings(table, headings, COUNT_OF(headings));
    table->text_columns = 2;
}

static void add_entry(table *table, const result *result)
{
    add_text(table, result->contestant->title);
    add_text(table, result->entry.scene);
    add(table, count_label(result->entry.agents));
    add(table, count_label(result->entry.threads));
}

static void add_times(table *table, const race *race)
{
    static const char *const headings[] = {"ns/agent", "Spread", "Median ms", "p99 ms", "Overlap p99", "In 10 m"};
    add_entry_headings(table);
    add_headings(table, headings, COUNT_OF(headings));
    for (int i = 0; i < race->result_count; i++) {
        const result *result = &race->results[i];
        add_entry(table, result);
        add(table, value_label(result->ns_per_agent_step));
        add(table, result->repeats > 1 ? format_label("%.0f%%", 100 * result->time.spread) : format_label("once"));
        add(table, value_label(result->time.median_ms));
        add(table, value_label(result->time.p99_ms));
        add_text(table, result->contestant->view ? value_label(result->quality.overlap_p99).text : "");
        add_text(table, result->contestant->view ? count_label(result->quality.within_10m).text : "");
    }
}

static void add_passes(table *table, const race *race)
{
    add_entry_headings(table);
    for (throng_pass pass = 0; throng_pass_name(pass); pass++, table->columns++)
        add(table, format_label("%s ns", throng_pass_name(pass)));
    for (int i = 0; i < race->result_count; i++) {
        const result *result = &race->results[i];
        if (!result->contestant->stats) continue;
        add_entry(table, result);
        for (throng_pass pass = 0; throng_pass_name(pass); pass++)
            add(table, format_label("%.1f", result->pass_ms[pass] * 1e6 / result->entry.agents));
    }
}

static void add_figures(table *table, const report *report)
{
    static const char *const headings[] = {"Name", "Figure", "Count", "Measured", "Goal", "Verdict"};
    add_headings(table, headings, COUNT_OF(headings));
    table->text_columns = 2;
    for (int i = 0; i < report->figure_count; i++) {
        const figure *figure = &report->figures[i];
        const comparison *row = figure->comparison;
        add_text(table, row->name);
        add_text(table, row->title);
        add(table, count_label(figure->top->entry.agents));
        add(table, format_label("%s%s", value_label(figure_value(figure)).text, figure->bottom ? "x" : ""));
        label goal = format_label("at %s %.5g%s", row->bound == AT_MOST ? "most" : "least", row->goal,
                                  figure->bottom ? "x" : "");
        add_text(table, row->bound == NO_GOAL ? "" : goal.text);
        add_text(table, row->bound == NO_GOAL ? "" : figure_is_met(figure) ? "met" : "missed");
    }
}

static void write_conditions(FILE *file, const report *report)
{
    const race *race = report->race;
    fprintf(file, "Throng %s (%s), built by %s, on %d processors: %s.\n", throng_version(),
            throng_simd_name(race->simd), COMPILER_NAME, report->processor_count, report->processor);
    fprintf(file, "Steps: %d, in turns of %d. Repeats: %d. Clock: %s. City: %s. Storeys: %s.\n", race->steps,
            race->slice, race->repeats, race->cpu_time ? "CPU" : "wall", level_name(race->conditions.city_map),
            level_name(race->conditions.mesh));
    for (int i = 0; i < report->omission_count; i++)
        fprintf(file, "Left out: %s, which needs %s.\n", report->omissions[i].name, report->omissions[i].need);
    if (!report->standard && report->figure_count > 0)
        fprintf(file, "The goals are set for --agents %d --steps %d, so these verdicts are only a guide.\n",
                STANDARD_AGENTS, STANDARD_STEPS);
}

void write_tables(FILE *file, const report *report)
{
    table *table = allocate(1, sizeof *table);
    write_conditions(file, report);
    add_times(table, report->race);
    flush_table(file, table);
    if (report->race->conditions.time_passes) {
        add_passes(table, report->race);
        flush_table(file, table);
    }
    add_figures(table, report);
    flush_table(file, table);
    free(table);
}
