#include "gegl/orders.h"

#include "core/planning.h"
#include "filters/filters.h"
#include "gegl/properties.h"

/* Users' texts are bytes, since they need not be valid UTF-8. */
#define ORDER_TYPE "(i(ii)(iiii)isa(day))"
#define NEWS_TYPE "(iidssayb)"

char *ts_order_to_text(const TsOrder *order)
{
    const TsFilter *filter = order->settings.filter;
    GVariantBuilder values = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(day)"));
    for (int index = 0; filter && filter->params[index]; index++) {
        TsValue value = order->settings.values[index];
        g_variant_builder_add(&values, "(d^ay)", value.number, value.text ? value.text : "");
    }
    GeglRectangle region = order->region;
    g_autoptr(GVariant) fields = g_variant_new(
        ORDER_TYPE, order->owner, order->size.width, order->size.height, region.x, region.y,
        region.width, region.height, order->port, filter ? filter->name : "", &values);
    return g_variant_print(fields, FALSE);
}

static bool is_within(int start, int length, int side)
{
    return side <= TS_MAX_SIDE && start >= 0 && length > 0 && (int64_t)start + length <= side;
}

static bool is_sound_place(GeglRectangle place, TsSize size)
{
    return is_within(0, MIN(size.width, size.height), MAX(size.width, size.height)) &&
           is_within(0, MIN(place.width, place.height), MAX(place.width, place.height)) &&
           MIN(place.x, place.y) > -4 * TS_MAX_SIDE && MAX(place.x, place.y) < 4 * TS_MAX_SIDE;
}

bool ts_order_from_text(const char *text, TsOrder *order)
{
    *order = (TsOrder){0};
    g_autoptr(GVariant) fields =
        g_variant_parse(G_VARIANT_TYPE(ORDER_TYPE), text, NULL, NULL, NULL);
    if (!fields)
        return false;
    GeglRectangle *region = &order->region;
    g_autofree char *name = NULL;
    g_autoptr(GVariantIter) values = NULL;
    g_variant_get(fields, ORDER_TYPE, &order->owner, &order->size.width, &order->size.height,
                  &region->x, &region->y, &region->width, &region->height, &order->port, &name,
                  &values);
    if (order->owner <= 0 || order->port < 0 || order->port >= TS_MAX_INPUTS)
        return false;
    if (order->port)
        return is_sound_place(*region, order->size) && !*name;
    if (!is_within(region->x, region->width, order->size.width) ||
        !is_within(region->y, region->height, order->size.height))
        return false;
    const TsFilter *filter = order->settings.filter = ts_filter_find(name);
    if (!filter)
        return !*name;
    for (int index = 0; filter->params[index]; index++) {
        TsValue *value = &order->settings.values[index];
        g_variant_iter_next(values, "(d^ay)", &value->number, &value->text);
    }
    if (ts_settings_check(&order->settings, NULL))
        return true;
    ts_settings_clear(&order->settings);
    return false;
}

/* A line for each job. */
void ts_news_append(GString *text, int owner, const TsNews *news)
{
    const TsReport *report = &news->report;
    g_autoptr(GVariant) fields =
        g_variant_new("(iidss^ayb)", owner, news->state, news->fraction, report->backend,
                      report->device, report->reason.message, report->tell_user);
    g_variant_print_string(fields, text, FALSE);
    g_string_append_c(text, '\n');
}

bool ts_news_find(const char *text, int owner, TsNews *news)
{
    for (;;) {
        g_autoptr(GVariant) fields =
            g_variant_parse(G_VARIANT_TYPE(NEWS_TYPE), text, NULL, &text, NULL);
        if (!fields)
            return false;
        int whose, state;
        double fraction;
        const char *backend, *device, *reason;
        gboolean tell_user;
        g_variant_get(fields, "(iid&s&s^&ayb)", &whose, &state, &fraction, &backend, &device,
                      &reason, &tell_user);
        if (whose != owner)
            continue;
        *news = (TsNews){state, fraction, {g_intern_string(backend), g_intern_string(device)}};
        news->report.tell_user = tell_user;
        ts_fail(&news->report.reason, "%s", reason);
        return true;
    }
}
