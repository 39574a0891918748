/* Keeps the argument tables of the filter reference equal to the descriptors.
 *
 * usage: filter-tables [--check] PAGE
 *
 * A table is what stands between a line `<!-- arguments of NAME -->` and the next blank line.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "filters/filters.h"

static void print_values(FILE *out, const TsParam *param)
{
    if (param->type == TS_PARAM_CHOICE)
        for (const TsChoice *choice = param->choices; choice->key; choice++)
            fprintf(out, "%s`%s`", choice == param->choices ? "" : ", ", choice->key);
    else if (param->type == TS_PARAM_BOOL)
        fputs("true, false", out);
    else if (param->type == TS_PARAM_TEXT)
        fputs("text", out);
    else if (param->type == TS_PARAM_MAP)
        fputs("a layer, mask or channel", out);
    else
        fprintf(out, "%g to %g%s%s", param->min, param->max, param->in_pixels ? " px" : "",
                param->type == TS_PARAM_INT ? ", whole" : "");
}

static void print_default(FILE *out, const TsParam *param)
{
    if (param->type == TS_PARAM_CHOICE)
        fprintf(out, "`%s`", param->choices[(int)param->initial.number].key);
    else if (param->type == TS_PARAM_BOOL)
        fputs(param->initial.number != 0 ? "true" : "false", out);
    else if (param->type == TS_PARAM_TEXT)
        fprintf(out, "`%s`", param->initial.text);
    else if (param->type == TS_PARAM_MAP)
        fputs("none", out);
    else
        fprintf(out, "%g", param->initial.number);
}

static bool is_shared(const TsParam *param)
{
    return !strcmp(param->key, "border") || !strcmp(param->key, "light") ||
           !strcmp(param->key, "backend") || !strcmp(param->key, "outside");
}

/* The page explains these once, so they take one row. */
static void print_shared(FILE *out, const TsFilter *filter)
{
    fputs("| [Shared](#what-all-filters-share) | | |", out);
    const char *separator = " ";
    for (const TsParam *const *param = filter->params; *param; param++) {
        if (is_shared(*param)) {
            fprintf(out, "%s`%s` (", separator, (*param)->key);
            print_default(out, *param);
            separator = "), ";
        }
    }
    fputs(") |\n", out);
}

static void print_table(FILE *out, const TsFilter *filter)
{
    fputs("| Argument | Values | Default | Meaning |\n|---|---|---|---|\n", out);
    for (const TsParam *const *param = filter->params; *param; param++) {
        if (is_shared(*param))
            continue;
        fprintf(out, "| `%s` | ", (*param)->key);
        print_values(out, *param);
        fputs(" | ", out);
        print_default(out, *param);
        fprintf(out, " | %s |\n", (*param)->help);
    }
    print_shared(out, filter);
}

/* Frees `page` and returns its successor, or NULL if it has no place for the table. */
static char *with_fresh_table(char *page, const TsFilter *filter)
{
    char marker[80], *fresh = NULL;
    size_t size;
    snprintf(marker, sizeof marker, "<!-- arguments of %s -->\n", filter->name);
    const char *start = strstr(page, marker), *end = start ? strstr(start, "\n\n") : NULL;
    FILE *out = end ? open_memstream(&fresh, &size) : NULL;
    if (out) {
        fprintf(out, "%.*s%s", (int)(start - page), page, marker);
        print_table(out, filter);
        fputs(end + 1, out);
        fclose(out);
    } else {
        fprintf(stderr, "the page needs a section for %s, with the line %s", filter->name, marker);
    }
    free(page);
    return fresh;
}

static char *read_page(const char *path)
{
    char *page = NULL;
    size_t size;
    FILE *file = fopen(path, "r");
    if (!file || getdelim(&page, &size, '\0', file) < 0) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    fclose(file);
    return page;
}

static bool write_page(const char *path, const char *page)
{
    FILE *file = fopen(path, "w");
    bool written = file && fputs(page, file) >= 0;
    if ((file && fclose(file) != 0) || !written) {
        perror(path);
        return false;
    }
    return true;
}

int main(int argc, char **argv)
{
    bool only_check = argc == 3 && strcmp(argv[1], "--check") == 0;
    if (argc != 2 && !only_check) {
        fputs("usage: filter-tables [--check] PAGE\n", stderr);
        return EXIT_FAILURE;
    }
    const char *path = argv[argc - 1];
    char *page = read_page(path), *fresh = strdup(page);
    for (const TsFilter *const *filter = ts_filters; *filter && fresh; filter++)
        fresh = with_fresh_table(fresh, *filter);

    bool current = fresh && strcmp(page, fresh) == 0;
    if (fresh && !current && only_check)
        fprintf(stderr, "the page is stale; run: ./dev exec %s %s\n", argv[0], path);
    else if (fresh && !current)
        current = write_page(path, fresh);
    free(page);
    free(fresh);
    return current ? EXIT_SUCCESS : EXIT_FAILURE;
}
