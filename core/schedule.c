#include "core/schedule.h"

#include "core/check.h"

/* How often each node is an input, of the nodes on which an output depends. */
static void count_readers(const TsGraph *graph, int readers[TS_MAX_NODES])
{
    for (int id = graph->node_count - 1; id >= 0; id--) {
        const TsNode *node = &graph->nodes[id];
        readers[id] += node->home == TS_HOME_OUTPUT;
        for (int index = 0; readers[id] && index < ts_node_input_count(node); index++)
            readers[node->inputs[index]->id]++;
    }
}

static bool is_copy(const TsStage *stage)
{
    return stage->store.step_count == 0 && stage->store.transfer == TS_TRANSFER_NONE &&
           ts_same_layout(stage->input_format, stage->output_format);
}

static bool can_append(const TsStage *producer, const TsStage *pointwise)
{
    return !ts_stage_traits[producer->kind].writes_itself &&
           producer->output_format.sample == TS_F32 &&
           producer->store.transfer == TS_TRANSFER_NONE &&
           producer->store.step_count + pointwise->store.step_count <= TS_MAX_STEPS &&
           producer->other_count + pointwise->other_count <= TS_MAX_OTHERS;
}

/* Whether the stage that makes a pointwise node's input could do that node's work as well. */
static bool can_fuse(const TsNode *node, int index, const int *readers)
{
    const TsNode *producer = node->inputs[index];
    const TsStage *stage = &node->stage;
    return producer->home == TS_HOME_TILE && readers[producer->id] == 1 &&
           ts_load_is_plain(index ? stage->other_loads[index - 1] : stage->load) &&
           (is_copy(stage) || can_append(&producer->stage, stage));
}

/* Makes a node's operand its first input, if its one step can be turned round. */
static bool swap_inputs(TsNode *node)
{
    TsStage *stage = &node->stage;
    TsStep *step = stage->store.steps;
    if (step->op >= TS_OP_UNWEIGHT)
        return false;
    if (step->op == TS_OP_MIX)
        *step = (TsStep){step->op, step->operand, step->q, step->p};
    if (step->op == TS_OP_DIVIDE)
        step->op = TS_OP_DIVIDE_INTO;
    TsPlane first = {node->inputs[0], stage->load};
    node->inputs[0] = node->inputs[1];
    stage->load = stage->other_loads[0];
    node->inputs[1] = first.node;
    stage->other_loads[0] = first.load;
    return true;
}

/* The index of an operand of the node's store that serves for this step, or else of a new one. */
static int find_operand(TsNode *node, TsOp op, TsPlane operand)
{
    TsStage *stage = &node->stage;
    for (int step = 0; step < stage->store.step_count; step++) {
        int index = stage->store.steps[step].operand;
        if (index == TS_NO_OPERAND || node->inputs[1 + index] != operand.node)
            continue;
        TsLoad load = stage->other_loads[index];
        if (op >= TS_OP_ALPHA ? !load.luma : ts_same_load(load, operand.load))
            return index;
    }
    node->inputs[1 + stage->other_count] = operand.node;
    stage->other_loads[stage->other_count] = operand.load;
    return stage->other_count++;
}

/* The node takes over its first input's stage, and that input is left unread. */
static void fuse(TsNode *node)
{
    const TsNode pointwise = *node, *producer = node->inputs[0];
    node->stage = producer->stage;
    node->stage.output_format = pointwise.stage.output_format;
    for (int index = 0; index < ts_node_input_count(producer); index++)
        node->inputs[index] = producer->inputs[index];

    TsStore *store = &node->stage.store;
    for (int index = 0; index < pointwise.stage.store.step_count; index++) {
        TsStep step = pointwise.stage.store.steps[index];
        if (step.operand != TS_NO_OPERAND)
            step.operand = find_operand(node, step.op,
                                        (TsPlane){pointwise.inputs[1 + step.operand],
                                                  pointwise.stage.other_loads[step.operand]});
        store->steps[store->step_count++] = step;
    }
    if (pointwise.stage.store.transfer != TS_TRANSFER_NONE)
        store->transfer = pointwise.stage.store.transfer;
}

static TsStorePattern recognise(const TsNode *node, float *offset)
{
    const TsStage *stage = &node->stage;
    const TsStep *step = stage->store.steps, *end = step + stage->store.step_count;
    TsFormat output = stage->output_format;
    if (node->home != TS_HOME_OUTPUT && step == end && stage->store.transfer == TS_TRANSFER_NONE &&
        ts_same_layout(output, (TsFormat){TS_F32, stage->channels}))
        return TS_STORE_FLOATS;

    bool alpha = ts_has_alpha(output.channels);
    if (!ts_same_layout(stage->input_format, output) || stage->channels != output.channels ||
        !ts_same_load(stage->load, (TsLoad){stage->store.transfer, alpha}))
        return TS_STORE_GENERAL;
    bool is_final = node->home == TS_HOME_OUTPUT || output.sample != TS_F32;
    if (!ts_stage_traits[stage->kind].loses_alpha && is_final && end - step == alpha &&
        (!alpha || step->op == TS_OP_UNWEIGHT))
        return TS_STORE_MEAN;

    if (step < end && step->op == TS_OP_SCALE && step->p == 1)
        *offset = step++->q;
    bool keeps_alpha = end - step == 1 && step->op == TS_OP_ALPHA &&
                       node->inputs[1 + step->operand] == node->inputs[0];
    return (alpha ? keeps_alpha : step == end) ? TS_STORE_OFFSET : TS_STORE_GENERAL;
}

static void fuse_arithmetic(TsGraph *graph)
{
    int readers[TS_MAX_NODES] = {0};
    count_readers(graph, readers);
    for (TsNode *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        if (!readers[node->id] || node->home == TS_HOME_INPUT ||
            node->stage.kind != TS_STAGE_POINTWISE)
            continue;
        if (can_fuse(node, 0, readers) ||
            (node->stage.other_count && can_fuse(node, 1, readers) && swap_inputs(node)))
            fuse(node);
    }
    for (TsNode *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        TsStage *stage = &node->stage;
        stage->store.pattern = recognise(node, &stage->store.offset);
        if (stage->kind == TS_STAGE_BINOMIAL && stage->store.pattern != TS_STORE_MEAN)
            stage->kind = TS_STAGE_SEPARABLE;
    }
}

/* Only the plan's latest list can grow. */
static bool append(TsPlan *plan, TsNodes *list, const TsNode *node)
{
    if (plan->listed == TS_MAX_LISTED_NODES)
        return false;
    if (list->count++ == 0)
        list->at = &plan->lists[plan->listed];
    plan->lists[plan->listed++] = node;
    return true;
}

/* Lists what a pass's written nodes take. A plane that two passes need is computed in both. */
static bool list_nodes(TsPlan *plan, TsPass *pass)
{
    const TsGraph *graph = &plan->graph;
    bool computed[TS_MAX_NODES] = {0}, read[TS_MAX_NODES] = {0}, fits = true;
    for (int index = 0; index < pass->writes.count; index++)
        computed[pass->writes.at[index]->id] = true;
    for (int id = graph->node_count - 1; id >= 0; id--)
        for (int index = 0; computed[id] && index < ts_node_input_count(&graph->nodes[id]); index++)
            if (graph->nodes[id].inputs[index]->home == TS_HOME_TILE)
                computed[graph->nodes[id].inputs[index]->id] = true;

    for (int id = 0; id < graph->node_count; id++)
        fits &= !computed[id] || append(plan, &pass->stages, &graph->nodes[id]);
    for (int stage = 0; stage < pass->stages.count; stage++) {
        const TsNode *node = pass->stages.at[stage];
        for (int index = 0; index < ts_node_input_count(node); index++) {
            const TsNode *input = node->inputs[index];
            fits &= computed[input->id] || read[input->id] || append(plan, &pass->reads, input);
            read[input->id] = true;
        }
    }
    return fits;
}

static void describe(TsPass *pass)
{
    TsSize reaches[TS_MAX_NODES] = {0};
    for (int stage = pass->stages.count - 1; stage >= 0; stage--) {
        const TsNode *node = pass->stages.at[stage];
        for (int index = 0; index < ts_node_input_count(node); index++) {
            bool around = ts_node_span(node, index) == TS_SPAN_INPUT;
            TsSize own = reaches[node->id], *reach = &reaches[node->inputs[index]->id];
            reach->width = ts_max(reach->width, own.width + around * node->stage.reach_x);
            reach->height = ts_max(reach->height, own.height + around * node->stage.reach_y);
            pass->reach = (TsSize){ts_max(pass->reach.width, reach->width),
                                   ts_max(pass->reach.height, reach->height)};
        }
        const TsStageTraits *traits = &ts_stage_traits[node->stage.kind];
        pass->lead = node->stage.kind == TS_STAGE_POINTWISE ? pass->lead : node->stage.kind;
        pass->whole |= traits->whole;
        pass->periodic &= !traits->inside_only;
    }
    for (int index = 0; index < pass->reads.count; index++)
        pass->periodic &= pass->reads.at[index]->border == TS_BORDER_WRAP;
}

static bool add_pass(TsPlan *plan, TsNode *const *writes, int count)
{
    if (plan->pass_count == TS_MAX_PASSES)
        return false;
    TsPass *pass = &plan->passes[plan->pass_count++];
    *pass = (TsPass){.lead = TS_STAGE_POINTWISE, .periodic = true};
    for (int index = 0; index < count; index++)
        if (!append(plan, &pass->writes, writes[index]))
            return false;
    if (!list_nodes(plan, pass))
        return false;
    describe(pass);
    return true;
}

/* A pass for each grid, and one for the outputs. */
static bool cut_into_passes(TsPlan *plan)
{
    TsGraph *graph = &plan->graph;
    int readers[TS_MAX_NODES] = {0};
    count_readers(graph, readers);
    plan->pass_count = plan->listed = 0;
    for (TsNode *node = graph->nodes; node < graph->nodes + graph->node_count; node++) {
        bool is_grid = node->home == TS_HOME_GRID || node->home == TS_HOME_WHOLE;
        if (is_grid && readers[node->id] && !add_pass(plan, &node, 1))
            return false;
    }
    return add_pass(plan, graph->outputs, graph->output_count);
}

bool ts_plan_schedule(TsPlan *plan, TsError *error)
{
    if (!ts_graph_check(&plan->graph, error))
        return false;
    fuse_arithmetic(&plan->graph);
    return cut_into_passes(plan) || ts_fail(error, "the graph has more passes than a plan holds");
}
