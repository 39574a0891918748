#include "gegl/cached.h"

void ts_cached_init(TsCached *cached)
{
    g_mutex_init(&cached->lock);
    g_weak_ref_init(&cached->cache, NULL);
    cached->valid = cairo_region_create();
}

void ts_cached_clear(TsCached *cached)
{
    cairo_region_destroy(cached->valid);
    g_weak_ref_clear(&cached->cache);
    g_mutex_clear(&cached->lock);
}

void ts_cached_note_done(TsCached *cached, GeglBuffer *output, const GeglRectangle *rect)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&cached->lock);
    g_autoptr(GObject) cache = g_weak_ref_get(&cached->cache);
    if (cache != G_OBJECT(output)) {
        bool is_cache = g_str_equal(G_OBJECT_TYPE_NAME(output), "GeglCache");
        g_weak_ref_set(&cached->cache, is_cache ? output : NULL);
        cairo_region_subtract(cached->valid, cached->valid);
    }
    cairo_region_union_rectangle(cached->valid, (const cairo_rectangle_int_t *)rect);
}

void ts_cached_note_spoilt(TsCached *cached, const GeglRectangle *rect)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&cached->lock);
    cairo_region_subtract_rectangle(cached->valid, (const cairo_rectangle_int_t *)rect);
}

GeglRectangle ts_cached_missing(TsCached *cached, GeglRectangle wanted, GeglRectangle extent,
                                const Babl *format)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&cached->lock);
    g_autoptr(GObject) cache = g_weak_ref_get(&cached->cache);
    /* Otherwise GEGL is about to replace it. */
    if (!cache || gegl_buffer_get_format(GEGL_BUFFER(cache)) != format ||
        !gegl_rectangle_equal(gegl_buffer_get_extent(GEGL_BUFFER(cache)), &extent))
        return wanted;
    cairo_region_t *missing = cairo_region_create_rectangle((cairo_rectangle_int_t *)&wanted);
    cairo_region_subtract(missing, cached->valid);
    cairo_region_get_extents(missing, (cairo_rectangle_int_t *)&wanted);
    cairo_region_destroy(missing);
    return wanted;
}
