// One row for each entry, the fastest first, with a dot on a logarithmic scale of time.
#include "report.h"

#include <math.h>
#include <stdlib.h>

// In pixels.
enum {
    WIDTH = 960,
    ROW_HEIGHT = 26,
    TOP = 84,
    MARGIN = 20,
    SCALE_LEFT = 370,
    SCALE_RIGHT = 730,
    OVERLAP_RIGHT = 855,
};

// The powers of ten at the ends of the scale.
typedef struct scale {
    double low, high;
} scale;

static double scale_x(scale scale, double ns)
{
    return SCALE_LEFT + (SCALE_RIGHT - SCALE_LEFT) * (log10(ns) - scale.low) / (scale.high - scale.low);
}

static int compare_times(const void *left, const void *right)
{
    double a = ((const result *)left)->ns_per_agent_step, b = ((const result *)right)->ns_per_agent_step;
    return (a > b) - (a < b);
}

// `text` is the program's own, and holds no markup.
static void write_text(FILE *file, double x, int y, const char *attributes, const char *text)
{
    fprintf(file, "<text x='%.1f' y='%d' %s>%s</text>\n", x, y, attributes, text);
}

static void write_headings(FILE *file)
{
    const char *heading = "fill='#555' text-anchor='end'";
    write_text(file, MARGIN, 30, "font-size='17' font-weight='bold'", "Nanoseconds for each agent and step");
    write_text(file, MARGIN, 50, "fill='#555'", "Lower is faster. The scale is logarithmic.");
    write_text(file, OVERLAP_RIGHT, TOP - 8, heading, "Overlap p99");
    write_text(file, WIDTH - MARGIN, TOP - 8, heading, "In 10 m");
}

static void write_scale(FILE *file, scale scale, int bottom)
{
    for (int power = (int)scale.low; power <= (int)scale.high; power++) {
        double ns = pow(10, power), x = scale_x(scale, ns);
        fprintf(file, "<path d='M%.1f %dV%d' stroke='#ccc'/>\n", x, TOP, bottom);
        label tick = power < 0 ? value_label(ns) : count_label((int)lround(ns));
        write_text(file, x, TOP - 8, "fill='#555' text-anchor='middle'", tick.text);
    }
}

static void write_row(FILE *file, scale scale, const result *result, int top)
{
    const entry *entry = &result->entry;
    int middle = top + ROW_HEIGHT / 2, baseline = middle + 5;
    double x = scale_x(scale, result->ns_per_agent_step);
    label threads = entry->threads > 1 ? format_label(", %d threads", entry->threads) : (label){""};
    label scene = format_label("%s, %s%s", entry->scene, count_label(entry->agents).text, threads.text);
    write_text(file, MARGIN, baseline, "", result->contestant->title);
    write_text(file, 190, baseline, "fill='#555'", scene.text);
    fprintf(file, "<circle cx='%.1f' cy='%d' r='6' fill='%s'/>\n", x, middle,
            result->contestant->stats ? "#d1495b" : "#30638e");
    write_text(file, x + 11, baseline, "", value_label(result->ns_per_agent_step).text);
    write_text(file, OVERLAP_RIGHT, baseline, "text-anchor='end'", value_label(result->quality.overlap_p99).text);
    write_text(file, WIDTH - MARGIN, baseline, "text-anchor='end'", count_label(result->quality.within_10m).text);
}

void write_plot(FILE *file, const report *report)
{
    race sorted = *report->race;
    // Where any moves a crowd, the rest are left out, since their time is not by the agent.
    int movers = 0;
    for (int i = 0; i < sorted.result_count; i++)
        if (sorted.results[i].contestant->view) sorted.results[movers++] = sorted.results[i];
    if (movers) sorted.result_count = movers;
    int count = sorted.result_count, bottom = TOP + count * ROW_HEIGHT;
    qsort(sorted.results, (size_t)count, sizeof(result), compare_times);
    scale scale = {floor(log10(sorted.results[0].ns_per_agent_step)),
                   floor(log10(sorted.results[count - 1].ns_per_agent_step)) + 1};

    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
            "font-family='Helvetica, Arial, sans-serif' font-size='13' fill='#1a1a1a'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n",
            WIDTH, bottom + MARGIN, WIDTH, bottom + MARGIN);
    for (int i = 0; i < count; i += 2)
        fprintf(file, "<rect x='%d' y='%d' width='%d' height='%d' fill='#f3f3f3'/>\n", MARGIN / 2, TOP + i * ROW_HEIGHT,
                WIDTH - MARGIN, ROW_HEIGHT);
    write_headings(file);
    write_scale(file, scale, bottom);
    for (int i = 0; i < count; i++) write_row(file, scale, &sorted.results[i], TOP + i * ROW_HEIGHT);
    fputs("</svg>\n", file);
}
