#include "engine/regions.h"

#include "engine/image.h"

TsRegions ts_regions(const TsPlan *plan, TsRect result)
{
    TsRegions regions = {0};
    regions.of_pass[plan->pass_count - 1] = result;
    for (int index = plan->pass_count - 2; index >= 0; index--) {
        const TsPass *pass = &plan->passes[index], *next = pass + 1;
        TsRect rect = {0, 0, pass->output.width, pass->output.height};
        if (!pass->whole_grid && !next->whole_grid)
            rect = ts_image_cover(pass->output, plan->border,
                                  ts_pass_input_rect(next, regions.of_pass[index + 1]));
        regions.of_pass[index] = rect;
        if (!pass->whole_grid)
            regions.grid_bytes +=
                (size_t)ts_rect_area(rect) * (size_t)ts_pixel_bytes(pass->output.format);
    }
    return regions;
}

TsFormat ts_pass_input_format(const TsPlan *plan, int pass)
{
    return pass ? plan->passes[pass - 1].output.format : plan->source.format;
}
