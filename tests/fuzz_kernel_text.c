/* A libFuzzer target for the kernel parser and the plan that follows it. From the project's top:
 *
 *   clang -I. -g -O1 -fsanitize=fuzzer,address,undefined tests/fuzz_kernel_text.c \
 *       platform/posix.c core/[a-z]*.c filters/[a-z]*.c filters/parts/[a-z]*.c -o fuzz
 *   ./fuzz -max_total_time=60
 *
 * test_kernel_text runs it on seeded mutations, with any compiler.
 */
#include "tests/fuzz_kernel_text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/planning.h"
#include "filters/filters.h"
#include "filters/kernel_text.h"

static void require(bool holds, const char *promise, const char *text)
{
    if (!holds) {
        fprintf(stderr, "not true that %s, for: %s\n", promise, text);
        abort();
    }
}

/* Each character has as many bytes as its first one says. */
static bool is_utf8(const char *text)
{
    int owed = 0;
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        if ((owed > 0) != (*byte >> 6 == 2) || *byte >> 1 == 0xc0 >> 1 || *byte > 0xf4)
            return false;
        owed = owed ? owed - 1 : (*byte >= 0xc0) + (*byte >= 0xe0) + (*byte >= 0xf0);
    }
    return owed == 0;
}

static bool weights_are_finite(const TsStage *stage)
{
    int width = 2 * stage->reach_x + 1, height = 2 * stage->reach_y + 1;
    const TsSeparable *taps = &stage->separable;
    bool finite = isfinite(stage->store.steps->p);
    for (int cell = 0; cell < width * height; cell++)
        finite &= isfinite(stage->kind == TS_STAGE_DENSE ? stage->dense.weights[cell]
                                                         : taps->x.weights[cell % width] *
                                                               taps->y.weights[cell / width]) != 0;
    return finite;
}

static void check_text(const char *text)
{
    static TsPlan plan;
    TsSettings settings = ts_settings_initial(ts_filter_find("convolve"));
    ts_set_text(&settings, "kernel", text);
    TsError error = {{0}};
    if (ts_plan_filter(&settings, (TsLayer){1, 1, {.channels = 2}}, &plan, &error)) {
        const TsStage *stage = &plan.graph.outputs[0]->stage;
        int reach = ts_max(stage->reach_x, stage->reach_y);
        require(reach <= TS_MAX_DENSE_SIDE / 2, "the kernel fits", text);
        require(weights_are_finite(stage), "the weights are finite", text);
    } else {
        require(strstr(error.message, "kernel") != NULL, "the refusal names the kernel", text);
        require(strlen(error.message) < sizeof error.message - 1, "the refusal is whole", text);
        require(is_utf8(error.message), "the refusal is UTF-8", text);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    if (text)
        check_text(memcpy(text, data, size));
    free(text);
    return 0;
}
