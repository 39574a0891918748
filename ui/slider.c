#include "ui/slider.h"

#include <float.h>
#include <math.h>

#include "gegl/translation.h"

enum { MOST_DECIMALS = 10 };

static const char KEY[] = "tessera-slider";

typedef struct {
    GtkEntry *entry;
    GtkAdjustment *adjustment;
    bool is_whole;
    double exact;         /* the value that was last typed or set */
    double before_typing; /* NaN unless the text is the user's */
    bool is_syncing;      /* the text and the value, in either direction */
} Slider;

/* The fewest digits that read back as this very number. */
static void print(char text[G_ASCII_DTOSTR_BUF_SIZE], double value)
{
    for (int decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
        g_snprintf(text, G_ASCII_DTOSTR_BUF_SIZE, "%.*f", decimals, value + 0.0);
        if (g_strtod(text, NULL) == value)
            return;
    }
    for (int digits = 1; digits <= DBL_DECIMAL_DIG && g_strtod(text, NULL) != value; digits++)
        g_snprintf(text, G_ASCII_DTOSTR_BUF_SIZE, "%.*g", digits, value);
}

static gboolean show_value(Slider *slider)
{
    if (slider->is_syncing)
        return TRUE;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    print(text, gtk_adjustment_get_value(slider->adjustment));
    slider->before_typing = NAN;
    slider->is_syncing = true;
    gtk_entry_set_text(slider->entry, text);
    slider->is_syncing = false;
    return TRUE;
}

static void set_exactly(Slider *slider, double value)
{
    slider->exact = value;
    gtk_adjustment_set_value(slider->adjustment, value);
}

static void take_typed(Slider *slider)
{
    if (slider->is_syncing)
        return;
    if (isnan(slider->before_typing))
        slider->before_typing = gtk_adjustment_get_value(slider->adjustment);
    g_autofree char *text = g_strstrip(g_strdup(gtk_entry_get_text(slider->entry)));
    char *end;
    double value = g_ascii_strtod(g_strdelimit(text, ",", '.'), &end);
    bool is_number = *text && !*end && !isnan(value);
    slider->is_syncing = true;
    set_exactly(slider, !is_number         ? slider->before_typing
                        : slider->is_whole ? round(value)
                                           : value);
    slider->is_syncing = false;
}

/* GTK would read the text again, in its own way. It heeds the last handler, which is GIMP's. */
static int give_value(const Slider *slider, double *value)
{
    *value = gtk_adjustment_get_value(slider->adjustment);
    g_signal_stop_emission_by_name(slider->entry, "input");
    return TRUE;
}

static gboolean drop_typed_on_escape(Slider *slider, const GdkEventKey *event)
{
    if (event->keyval != GDK_KEY_Escape || isnan(slider->before_typing))
        return GDK_EVENT_PROPAGATE;
    ts_slider_set(GTK_WIDGET(slider->entry), slider->before_typing);
    return GDK_EVENT_STOP;
}

/* Three steps of 0.1 must make 0.3. */
static void tidy_stepped(Slider *slider)
{
    double value = gtk_adjustment_get_value(slider->adjustment);
    double scale = slider->is_whole ? 1 : pow(10, MOST_DECIMALS);
    if (value != slider->exact)
        set_exactly(slider, round(value * scale) / scale);
}

/* Of a dragged value: a thousandth or so of the slider, and enough for its lower end. */
static int decimals_for(const TsParam *param)
{
    if (param->type == TS_PARAM_INT || param->is_angle)
        return 0;
    int decimals = param->slider_max - param->slider_min <= 2 ? 3 : 2;
    return param->slider_min > 0 ? MAX(decimals, (int)ceil(-log10(param->slider_min) - 1e-9))
                                 : decimals;
}

static double step_for(const TsParam *param)
{
    double span = param->slider_max - param->slider_min;
    if (param->type == TS_PARAM_INT || param->is_angle)
        return 1;
    return span > 2 ? 0.1 : span > 0.2 ? 0.01 : 0.001;
}

static void connect_signals(Slider *slider)
{
    g_signal_connect_swapped(slider->entry, "output", G_CALLBACK(show_value), slider);
    g_signal_connect_swapped(slider->entry, "input", G_CALLBACK(give_value), slider);
    g_signal_connect_swapped(slider->entry, "changed", G_CALLBACK(take_typed), slider);
    g_signal_connect_swapped(slider->entry, "key-press-event", G_CALLBACK(drop_typed_on_escape),
                             slider);
    g_signal_connect_swapped(slider->adjustment, "value-changed", G_CALLBACK(tidy_stepped), slider);
}

GtkWidget *ts_slider_new(const TsParam *param)
{
    GtkAdjustment *adjustment = gtk_adjustment_new(param->initial.number, param->min, param->max,
                                                   step_for(param), 10 * step_for(param), 0);
    GtkWidget *widget = gimp_spin_scale_new(adjustment, _(param->label), decimals_for(param));
    gimp_spin_scale_set_scale_limits(GIMP_SPIN_SCALE(widget), param->slider_min, param->slider_max);
    /* Small sizes are the common ones, so they get more of the slider. */
    gimp_spin_scale_set_gamma(GIMP_SPIN_SCALE(widget), param->in_pixels ? 2 : 1);
    gtk_spin_button_set_numeric(GTK_SPIN_BUTTON(widget), FALSE); /* it would refuse more digits */
    gtk_entry_set_width_chars(GTK_ENTRY(widget), 1);             /* it takes what room there is */

    g_autofree char *help =
        g_strdup_printf(param->in_pixels ? _("%s (%g to %g pixels)") : _("%s (%g to %g)"),
                        _(param->help), param->min, param->max);
    ts_widget_describe(widget, _(param->label), help);

    Slider *slider = g_new(Slider, 1);
    *slider = (Slider){GTK_ENTRY(widget), adjustment, param->type == TS_PARAM_INT};
    g_object_set_data_full(G_OBJECT(widget), KEY, slider, g_free);
    connect_signals(slider);
    ts_widget_fade_when_insensitive(widget);
    ts_slider_set(widget, param->initial.number);
    return widget;
}

void ts_slider_set(GtkWidget *widget, double value)
{
    Slider *slider = g_object_get_data(G_OBJECT(widget), KEY);
    set_exactly(slider, value);
    show_value(slider);
}
