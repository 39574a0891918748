#include "engine/regions.h"

#include "engine/image.h"

int ts_pass_of(const TsPlan *plan, const TsNode *grid)
{
    int pass = 0;
    while (plan->passes[pass].writes.at[0] != grid)
        pass++;
    return pass;
}

TsGoals ts_goals(const TsJob *job)
{
    const TsPlan *plan = job->plan;
    int last = plan->pass_count - 1;
    bool needed[TS_MAX_PASSES] = {0};
    needed[last] = true;
    for (int pass = last; pass >= 0; pass--) {
        needed[pass] &= !(job->kept && job->kept->of_pass[pass].data);
        TsNodes reads = plan->passes[pass].reads;
        for (int index = 0; needed[pass] && index < reads.count; index++)
            if (reads.at[index]->home != TS_HOME_INPUT)
                needed[ts_pass_of(plan, reads.at[index])] = true;
    }
    TsGoals goals = {0};
    for (int pass = 0; pass < last; pass++) {
        const TsNode *grid = plan->passes[pass].writes.at[0];
        if (needed[pass] && grid->home == TS_HOME_WHOLE)
            goals.at[goals.count++] = (TsGoal){pass, ts_layer_rect(ts_node_layer(grid))};
    }
    goals.at[goals.count++] = (TsGoal){last, job->region};
    return goals;
}

size_t ts_bytes_in(const TsNode *node, TsRect rect)
{
    return (size_t)ts_rect_area(rect) * (size_t)ts_pixel_bytes(node->stage.output_format);
}

static size_t peak_bytes(const TsPlan *plan, const TsRegions *regions, int last)
{
    size_t peak = 0, now = 0, freed_after[TS_MAX_PASSES] = {0};
    for (int pass = 0; pass < last; pass++) {
        size_t bytes = ts_bytes_in(plan->passes[pass].writes.at[0], regions->of_pass[pass]);
        freed_after[regions->last_reader[pass]] += bytes;
        now += bytes;
        peak = now > peak ? now : peak;
        now -= freed_after[pass];
    }
    return peak;
}

TsRegions ts_regions(const TsPlan *plan, TsGoal goal)
{
    TsRegions regions = {0};
    regions.of_pass[goal.pass] = goal.region;
    for (int index = goal.pass; index >= 0; index--) {
        const TsPass *pass = &plan->passes[index];
        const TsNode *written = pass->writes.at[0];
        TsRect *region = &regions.of_pass[index];
        if (!region->width)
            continue;
        if (index < goal.pass)
            *region =
                ts_image_cover(ts_node_layer(written), written->border, *region, pass->periodic);

        TsViews views;
        ts_pass_lay_out(pass, *region, &views);
        for (int read = 0; read < pass->reads.count; read++) {
            const TsNode *grid = pass->reads.at[read];
            if (grid->home == TS_HOME_INPUT)
                regions.of_input[grid->port] =
                    ts_rect_union(regions.of_input[grid->port], views.of[grid->id].rect);
            if (grid->home != TS_HOME_GRID)
                continue;
            int writer = ts_pass_of(plan, grid);
            regions.of_pass[writer] =
                ts_rect_union(regions.of_pass[writer], views.of[grid->id].rect);
            regions.last_reader[writer] = ts_max(regions.last_reader[writer], index);
        }
    }
    regions.grid_bytes = peak_bytes(plan, &regions, goal.pass);
    return regions;
}
