#include "ui/page.h"

#include "gegl/translation.h"
#include "ui/control.h"
#include "ui/dial.h"
#include "ui/text_control.h"

/* Keeps an x control and its y twin equal while the button is active. */
typedef struct {
    GimpChainButton *button;
    const TsControl *x, *y;
} Chain;

struct TsPage {
    const TsFilter *filter;
    TsMaterial material;
    GtkWidget *widget, *fold;
    TsControl controls[TS_MAX_PARAMS];
    Chain chains[TS_MAX_PARAMS / 2];
    int chain_count;
    TsListener edited, changed;
    bool is_being_set;
};

static bool folds_away(const TsParam *param)
{
    return g_strv_contains((const char *[]){"border", "light", "backend", NULL}, param->key);
}

static bool is_outside(const TsParam *param)
{
    return g_str_equal(param->key, "outside");
}

static bool is_level(const Chain *chain)
{
    return ts_control_get(chain->x).number == ts_control_get(chain->y).number;
}

static void follow_x(const Chain *chain)
{
    if (gimp_chain_button_get_active(chain->button) && !is_level(chain))
        ts_control_set(chain->y, ts_control_get(chain->x));
}

static void follow_y(const Chain *chain)
{
    if (gimp_chain_button_get_active(chain->button) && !is_level(chain))
        ts_control_set(chain->x, ts_control_get(chain->y));
}

/* `upper` may be NULL. */
static GtkWidget *sliders_beside(const TsControl *upper, const TsControl *lower, GtkWidget *widget)
{
    GtkWidget *sliders = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "spacing", 2, "valign", GTK_ALIGN_CENTER, NULL);
    if (upper)
        ts_box_add(sliders, upper->row);
    ts_box_add(sliders, lower->row);
    GtkWidget *rows = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    gtk_box_pack_start(GTK_BOX(rows), sliders, TRUE, TRUE, 0);
    ts_box_add(rows, widget);
    return rows;
}

static GtkWidget *chained_rows_new(Chain *chain, const TsControl *x, const TsControl *y)
{
    GtkWidget *button = gimp_chain_button_new(GIMP_CHAIN_RIGHT);
    *chain = (Chain){GIMP_CHAIN_BUTTON(button), x, y};
    ts_widget_describe(gimp_chain_button_get_button(chain->button), _("Link X and Y"),
                       _("Keep the horizontal and vertical values equal"));
    g_signal_connect_swapped(ts_control_adjustment(x), "value-changed", G_CALLBACK(follow_x),
                             chain);
    g_signal_connect_swapped(ts_control_adjustment(y), "value-changed", G_CALLBACK(follow_y),
                             chain);
    g_signal_connect_swapped(button, "toggled", G_CALLBACK(follow_x), chain);

    return sliders_beside(x, y, button);
}

static const TsControl *blades_of(const TsPage *page)
{
    int index = ts_param_index(page->filter, "blades");
    return index < 0 ? NULL : &page->controls[index];
}

/* An aperture's blades stand with its angle. */
static GtkWidget *dial_row_new(const TsPage *page, const TsControl *angle)
{
    const TsControl *blades = blades_of(page);
    GtkWidget *dial =
        ts_dial_new(ts_control_adjustment(angle), blades ? ts_control_adjustment(blades) : NULL);
    ts_widget_fade_when_insensitive(dial);
    g_object_bind_property(angle->row, "sensitive", dial, "sensitive", G_BINDING_DEFAULT);
    return sliders_beside(blades, angle, dial);
}

/* Greys out what has no effect, and explains a text: other controls cannot be wrong. */
static void review(const TsPage *page)
{
    TsSettings settings = ts_page_get(page);
    for (int index = 0; page->filter->params[index]; index++) {
        const TsControl *control = &page->controls[index];
        gtk_widget_set_sensitive(control->row,
                                 is_outside(control->param)
                                     ? page->material.has_selection
                                     : ts_has_effect(&settings, index, page->material.is_grey));
        if (control->param->type == TS_PARAM_TEXT)
            ts_text_control_explain(control->holder, &settings);
    }
}

static void follow_edit(void *data)
{
    const TsPage *page = data;
    if (page->is_being_set)
        return;
    review(page);
    ts_notify(&page->changed);
}

static void place(TsPage *page, const TsControl *control, GtkWidget *box)
{
    if (control->param->is_angle)
        ts_box_add(box, dial_row_new(page, control));
    else if (control->param->axis == TS_AXIS_NONE && control != blades_of(page))
        ts_box_add(box, control->row);
    else if (control->param->axis == TS_AXIS_X)
        ts_box_add(box, chained_rows_new(&page->chains[page->chain_count++], control, control + 1));
}

/* The filter's own controls come first, wherever the descriptor lists them. */
static void lay_out(TsPage *page)
{
    GtkWidget *own = gtk_box_new(GTK_ORIENTATION_VERTICAL, TS_SPACING);
    GtkWidget *folded = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "spacing", TS_SPACING, "margin-top", TS_SPACING, NULL);
    ts_box_add(page->widget, own);
    for (int index = 0; page->filter->params[index]; index++) {
        const TsParam *param = page->filter->params[index];
        place(page, &page->controls[index],
              folds_away(param)   ? folded
              : is_outside(param) ? page->widget
                                  : own);
    }
    page->fold = g_object_new(GTK_TYPE_EXPANDER, "label", _("Ad_vanced"), "use-underline", TRUE,
                              "child", folded, NULL);
    ts_box_add(page->widget, page->fold);
}

TsPage *ts_page_new(const TsSettings *settings, TsMaterial material, GtkSizeGroup *labels,
                    TsListener changed)
{
    TsPage *page = g_new0(TsPage, 1);
    page->filter = settings->filter;
    page->material = material;
    page->changed = changed;
    page->edited = (TsListener){follow_edit, page};
    page->widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, TS_SPACING);
    g_object_set_data_full(G_OBJECT(page->widget), "tessera-page", page, g_free);

    for (int index = 0; page->filter->params[index]; index++)
        page->controls[index] =
            ts_control_new(page->filter->params[index], material.maps, labels, &page->edited);
    lay_out(page);
    ts_page_set(page, settings);
    gtk_widget_show_all(page->widget);
    return page;
}

GtkWidget *ts_page_widget(const TsPage *page)
{
    return page->widget;
}

TsSettings ts_page_get(const TsPage *page)
{
    TsSettings settings = {.filter = page->filter};
    for (int index = 0; page->filter->params[index]; index++)
        settings.values[index] = ts_control_get(&page->controls[index]);
    return settings;
}

void ts_page_set(TsPage *page, const TsSettings *settings)
{
    page->is_being_set = true;
    const Chain *chains_end = page->chains + page->chain_count;
    for (const Chain *chain = page->chains; chain < chains_end; chain++)
        gimp_chain_button_set_active(chain->button, FALSE);

    for (int index = 0; page->filter->params[index]; index++) {
        const TsParam *param = page->filter->params[index];
        ts_control_set(&page->controls[index], settings->values[index]);
        /* An unusual value must not act from out of sight. */
        if (folds_away(param) && settings->values[index].number != param->initial.number)
            gtk_expander_set_expanded(GTK_EXPANDER(page->fold), TRUE);
    }

    for (const Chain *chain = page->chains; chain < chains_end; chain++)
        gimp_chain_button_set_active(chain->button, is_level(chain));
    page->is_being_set = false;
    review(page);
}
