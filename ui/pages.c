#include "ui/pages.h"

#include "filters/filters.h"
#include "gegl/properties.h"

enum { LEAST_HEIGHT = 120 };

struct TsPages {
    TsMaterial material;
    GtkSizeGroup *labels;
    TsListener changed;
    GtkWidget *widget, *stack;
    GHashTable *by_filter; /* each is made when it is first shown */
};

static int widest_label(GtkWidget *widget)
{
    int widest = 0;
    for (const TsFilter *const *filter = ts_filters; *filter; filter++)
        for (const TsParam *const *param = (*filter)->params; *param; param++) {
            if ((*param)->type != TS_PARAM_CHOICE && (*param)->type != TS_PARAM_MAP)
                continue;
            g_autofree char *label = ts_param_plain_label(*param);
            g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, label);
            int width;
            pango_layout_get_pixel_size(layout, &width, NULL);
            widest = MAX(widest, width);
        }
    return widest;
}

/* The theme's font is known only now. */
static void widen_labels(const TsPages *pages)
{
    GSList *labels = gtk_size_group_get_widgets(pages->labels);
    gtk_widget_set_size_request(g_slist_last(labels)->data, widest_label(pages->widget), -1);
}

static void free_pages(void *data)
{
    TsPages *pages = data;
    g_hash_table_unref(pages->by_filter);
    g_object_unref(pages->labels);
    g_free(pages);
}

TsPages *ts_pages_new(TsMaterial material, GtkSizeGroup *labels, TsListener changed)
{
    TsPages *pages = g_new(TsPages, 1);
    *pages = (TsPages){material, g_object_ref(labels), changed,
                       .by_filter = g_hash_table_new(NULL, NULL)};
    pages->stack = g_object_new(GTK_TYPE_STACK, "homogeneous", FALSE, "visible", TRUE, NULL);
    /* With this policy, no page has a say in the column's width. */
    pages->widget = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_EXTERNAL,
                                 "overlay-scrolling", FALSE, "min-content-height", LEAST_HEIGHT,
                                 "vexpand", TRUE, "child", pages->stack, NULL);
    g_object_set_data_full(G_OBJECT(pages->widget), "tessera-pages", pages, free_pages);
    g_signal_connect_swapped(pages->widget, "realize", G_CALLBACK(widen_labels), pages);
    gtk_viewport_set_shadow_type(GTK_VIEWPORT(gtk_widget_get_parent(pages->stack)),
                                 GTK_SHADOW_NONE);
    gtk_container_set_focus_vadjustment(
        GTK_CONTAINER(pages->stack),
        gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(pages->widget)));
    return pages;
}

GtkWidget *ts_pages_widget(const TsPages *pages)
{
    return pages->widget;
}

void ts_pages_show(TsPages *pages, const TsSettings *settings)
{
    TsPage *page = ts_pages_find(pages, settings->filter);
    if (page) {
        ts_page_set(page, settings);
    } else {
        page = ts_page_new(settings, pages->material, pages->labels, pages->changed);
        g_hash_table_insert(pages->by_filter, (void *)settings->filter, page);
        gtk_container_add(GTK_CONTAINER(pages->stack), ts_page_widget(page));
    }
    gtk_stack_set_visible_child(GTK_STACK(pages->stack), ts_page_widget(page));
}

TsPage *ts_pages_find(const TsPages *pages, const TsFilter *filter)
{
    return g_hash_table_lookup(pages->by_filter, filter);
}
