#include "ui/page.h"

#include "gegl/translation.h"
#include "ui/control.h"
#include "ui/dial.h"

/* Keeps an x control and its y twin equal while the button is active. */
typedef struct {
    GimpChainButton *button;
    GtkAdjustment *x, *y;
} Chain;

struct TsPage {
    const TsFilter *filter;
    GtkWidget *widget, *fold;
    GtkWidget *problem, *problem_text; /* only under a text: other controls cannot be wrong */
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

static void follow(GtkAdjustment *leader, const Chain *chain)
{
    if (gimp_chain_button_get_active(chain->button))
        gtk_adjustment_set_value(leader == chain->x ? chain->y : chain->x,
                                 gtk_adjustment_get_value(leader));
}

static void follow_x(const Chain *chain)
{
    follow(chain->x, chain);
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
    *chain =
        (Chain){GIMP_CHAIN_BUTTON(button), GTK_ADJUSTMENT(x->holder), GTK_ADJUSTMENT(y->holder)};
    ts_widget_describe(gimp_chain_button_get_button(chain->button), _("Link X and Y"),
                       _("Keep the horizontal and vertical values equal"));
    g_signal_connect(chain->x, "value-changed", G_CALLBACK(follow), chain);
    g_signal_connect(chain->y, "value-changed", G_CALLBACK(follow), chain);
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
    return sliders_beside(
        blades, angle,
        ts_dial_new(GTK_ADJUSTMENT(angle->holder), blades ? GTK_ADJUSTMENT(blades->holder) : NULL));
}

static GtkWidget *problem_new(TsPage *page)
{
    page->problem = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, TS_SPACING);
    page->problem_text = ts_wrapping_label_new(NULL);
    gtk_label_set_width_chars(GTK_LABEL(page->problem_text), -1);
    atk_object_set_role(gtk_widget_get_accessible(page->problem_text), ATK_ROLE_ALERT);
    ts_box_add(page->problem, g_object_new(GTK_TYPE_IMAGE, "icon-name", GIMP_ICON_DIALOG_WARNING,
                                           "pixel-size", 16, "valign", GTK_ALIGN_START, NULL));
    gtk_box_pack_start(GTK_BOX(page->problem), page->problem_text, TRUE, TRUE, 0);
    gtk_widget_show_all(page->problem);
    gtk_widget_set_no_show_all(page->problem, TRUE);
    return page->problem;
}

static void show_problem(const TsPage *page)
{
    if (!page->problem)
        return;
    TsSettings settings = ts_page_get(page);
    TsError error = {0};
    gtk_widget_set_visible(page->problem, !ts_settings_check(&settings, &error));
    g_autofree char *text = g_utf8_make_valid(error.message, -1);
    gtk_label_set_text(GTK_LABEL(page->problem_text), text);
}

static void follow_edit(void *data)
{
    const TsPage *page = data;
    if (page->is_being_set)
        return;
    show_problem(page);
    ts_notify(&page->changed);
}

static void lay_out(TsPage *page)
{
    GtkWidget *folded = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "spacing", TS_SPACING, "margin-top", TS_SPACING, NULL);
    for (int index = 0; page->filter->params[index]; index++) {
        const TsControl *control = &page->controls[index];
        GtkWidget *box = folds_away(control->param) ? folded : page->widget;
        if (control->param->is_angle)
            ts_box_add(box, dial_row_new(page, control));
        else if (control->param->axis == TS_AXIS_NONE && control != blades_of(page))
            ts_box_add(box, control->row);
        else if (control->param->axis == TS_AXIS_X)
            ts_box_add(box,
                       chained_rows_new(&page->chains[page->chain_count++], control, control + 1));
        if (control->param->type == TS_PARAM_TEXT)
            ts_box_add(box, problem_new(page));
    }

    page->fold = g_object_new(GTK_TYPE_EXPANDER, "label", _("Ad_vanced"), "use-underline", TRUE,
                              "margin-top", TS_SPACING, "child", folded, NULL);
    ts_box_add(page->widget, page->fold);
}

TsPage *ts_page_new(const TsSettings *settings, const TsSubject *subject, GtkSizeGroup *labels,
                    TsListener changed)
{
    TsPage *page = g_new0(TsPage, 1);
    page->filter = settings->filter;
    page->changed = changed;
    page->edited = (TsListener){follow_edit, page};
    page->widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, TS_SPACING);
    g_object_set_data_full(G_OBJECT(page->widget), "tessera-page", page, g_free);

    for (int index = 0; page->filter->params[index]; index++)
        page->controls[index] =
            ts_control_new(page->filter->params[index], subject, labels, &page->edited);
    int outside = ts_param_index(page->filter, "outside");
    if (outside >= 0)
        gtk_widget_set_sensitive(page->controls[outside].row, subject->selection != NULL);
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
        gimp_chain_button_set_active(chain->button, gtk_adjustment_get_value(chain->x) ==
                                                        gtk_adjustment_get_value(chain->y));
    page->is_being_set = false;
    show_problem(page);
}
