#include "ui/kernel_reading.h"

#include "filters/convolve.h"
#include "gegl/translation.h"

static const char KEY[] = "tessera-kernel-reading";

typedef struct {
    GtkTextBuffer *text;
    GtkWidget *summary, *offer;
    int square_side;
} Reading;

static void state_the_square(const Reading *reading)
{
    g_autofree char *size = g_strdup_printf("%dx%d: ", reading->square_side, reading->square_side);
    GtkTextIter start;
    gtk_text_buffer_get_start_iter(reading->text, &start);
    gtk_text_buffer_insert(reading->text, &start, size, -1);
}

GtkWidget *ts_kernel_reading_new(GtkTextBuffer *text)
{
    Reading *reading = g_new(Reading, 1);
    *reading = (Reading){text, ts_wrapping_label_new(NULL),
                         g_object_new(GTK_TYPE_BUTTON, "no-show-all", TRUE, NULL)};
    g_signal_connect_swapped(reading->offer, "clicked", G_CALLBACK(state_the_square), reading);

    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, TS_SPACING);
    g_object_set_data_full(G_OBJECT(row), KEY, reading, g_free);
    gtk_box_pack_start(GTK_BOX(row), reading->summary, TRUE, TRUE, 0);
    ts_box_add(row, reading->offer);
    gtk_widget_show_all(row);
    gtk_widget_set_no_show_all(row, TRUE);
    return row;
}

void ts_kernel_reading_show(GtkWidget *row, const TsSettings *settings)
{
    Reading *reading = g_object_get_data(G_OBJECT(row), KEY);
    TsKernel kernel;
    bool is_read = ts_convolve_read_kernel(settings, &kernel);
    gtk_widget_set_visible(row, is_read);
    if (!is_read)
        return;

    int side = reading->square_side = kernel.square_side;
    g_autofree char *summary =
        g_strdup_printf(_("%d×%d, divided by %g"), kernel.width, kernel.height,
                        ts_convolve_divisor(settings, &kernel));
    g_autofree char *offer = g_strdup_printf(_("Read as %d×%d"), side, side);
    gtk_label_set_text(GTK_LABEL(reading->summary), summary);
    g_object_set(reading->offer, "label", offer, "visible", side > 0, NULL);
}
