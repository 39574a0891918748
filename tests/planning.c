/* What the checker refuses, and what the scheduler makes of the rest. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/arithmetic.h"
#include "core/schedule.h"
#include "engine/explain.h"
#include "filters/filters.h"
#include "filters/parts/stencils.h"
#include "tests/support/checks.h"
#include "tests/support/run.h"
#include "tests/support/settings.h"
#include "tests/support/system.h"

static const TsLayer layer = {6000, 4000, {TS_U8, 4, TS_CURVE_SRGB}};
static TsPlan plan;

static TsPlane begin(TsGraph *graph)
{
    ts_graph_begin(graph);
    return ts_input(graph, layer, TS_BORDER_CLAMP, TS_TRANSFER_NONE);
}

static void check_refused(TsPlane result, const char *cause)
{
    TsError error = {""};
    ts_output(result);
    if (!CHECK(!ts_plan_schedule(&plan, &error) && strstr(error.message, cause)))
        printf("  '%s' lacks '%s'\n", error.message, cause);
}

static TsPlane of_size(TsPlane plane, int width, int height)
{
    TsResampleAxis half = ts_resample_axis(2, 0);
    return ts_stage_with(plane, (TsStage){TS_STAGE_REDUCE, .resample = {half, half}},
                         (TsSize){width, height}, NULL);
}

static void the_checker_names_the_node(void)
{
    static TsGraph other;
    TsGraph *graph = &plan.graph;
    TsPlane source = begin(graph);
    TsError error;
    CHECK(!ts_plan_schedule(&plan, &error) && strstr(error.message, "no output"));
    check_refused(ts_subtract(source, of_size(source, 3000, 2000)),
                  "node 2 (pointwise) joins planes of different sizes");
    check_refused(of_size(begin(graph), 3000, 2000), "not of the source's size");
    check_refused(of_size(begin(graph), 0, 2000), "node 1 (reduce) has no pixels");
    check_refused(ts_subtract(begin(graph), begin(&other)), "another graph");
    check_refused(ts_stage(begin(graph), (TsStage){TS_STAGE_BOX, -1}),
                  "(box) has an impossible reach");
    check_refused(
        ts_percentile(ts_stage(begin(graph), (TsStage){TS_STAGE_BILATERAL}), 50, 1, false),
        "(bilateral) is needed past the layer's edges");
}

static void a_graph_too_large_is_refused(void)
{
    static const char table[TS_MAX_TABLE_BYTES];
    TsPlane plane = begin(&plan.graph);
    for (int count = 0; count < 2 * TS_MAX_NODES; count++)
        plane = ts_offset(plane, 1);
    check_refused(plane, "one more than a graph holds");

    plane = begin(&plan.graph);
    for (int count = 0; count < TS_MAX_PASSES; count++)
        plane = ts_grid(plane);
    check_refused(plane, "more passes");

    plane = begin(&plan.graph);
    ts_table(plane, table, sizeof table);
    ts_table(plane, table, 1);
    check_refused(plane, "more tables");

    plane = begin(&plan.graph);
    for (int count = 0; count < TS_MAX_OUTPUTS; count++)
        ts_output(plane);
    check_refused(plane, "one more input or output");
}

static const TsPlan *plan_of(const char *settings)
{
    Case test = case_with(settings_read(settings), layer);
    return case_plan(&test);
}

static void check_is_one_stage(const char *settings, TsStageKind kind, TsStorePattern pattern)
{
    const TsPlan *planned = plan_of(settings);
    const TsStage *stage = &planned->passes->stages.at[0]->stage;
    if (!CHECK(planned->pass_count == 1 && planned->passes->stages.count == 1 &&
               stage->kind == kind && stage->store.pattern == pattern))
        printf("  %s\n", settings);
}

static void arithmetic_costs_no_stage(void)
{
    check_is_one_stage("sharpen threshold=0.1", TS_STAGE_SEPARABLE, TS_STORE_GENERAL);
    check_is_one_stage("guided", TS_STAGE_GUIDED, TS_STORE_GENERAL);
    check_is_one_stage("guided amount=0.5", TS_STAGE_GUIDED, TS_STORE_GENERAL);
    check_is_one_stage("normal-map invert=true", TS_STAGE_GRADIENT, TS_STORE_GENERAL);
    check_is_one_stage("convolve offset=0.5", TS_STAGE_SEPARABLE, TS_STORE_GENERAL);
    check_is_one_stage("gaussian light=linear", TS_STAGE_SEPARABLE, TS_STORE_MEAN);
    check_is_one_stage("binomial", TS_STAGE_BINOMIAL, TS_STORE_MEAN);
    check_is_one_stage("box", TS_STAGE_BOX, TS_STORE_MEAN);
    check_is_one_stage("gradient component=x", TS_STAGE_GRADIENT, TS_STORE_OFFSET);
}

static void check_explained(const char *settings, const char *words)
{
    static TsExplanation out;
    *out.text = '\0';
    TsJob job = {plan_of(settings), ts_layer_rect(layer), .backend = TS_BACKEND_CPU};
    ts_engine_explain(test_context(), &job, &out);
    if (!CHECK(strstr(out.text, words)))
        printf("%s  lacks '%s'\n", out.text, words);
}

static void a_plan_can_be_read(void)
{
    check_explained("median radius=7", "pass 1, on cpu: 6000x4000\n"
                                       "    result 1 (RGBA u8) = median of source 1\n"
                                       "    halo 7x7;");
    check_explained("gaussian sigma-x=40 sigma-y=40", "= expand of ");
    check_explained("canny", "once for the whole layer");
    check_explained("canny", "grids take 23 MB");
}

static int mistype_a_key(const void *key)
{
    TsSettings settings = settings_read("sharpen");
    return ts_get_int(&settings, key);
}

static void a_mistyped_key_fails_any_test(void)
{
    CHECK(in_new_process(mistype_a_key, "amuont", sizeof "amuont") == PROCESS_ABORTED);
}

int main(void)
{
    the_checker_names_the_node();
    a_graph_too_large_is_refused();
    arithmetic_costs_no_stage();
    a_plan_can_be_read();
    a_mistyped_key_fails_any_test();
    return checks_exit_status();
}
