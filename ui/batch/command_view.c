#include "ui/batch/command_view.h"

#include "gegl/translation.h"
#include "ui/actions.h"

enum { HEIGHT = 84 };

struct TsCommandView {
    GtkWidget *widget, *text, *copy;
};

static void copy(void *data)
{
    const TsCommandView *view = data;
    GtkClipboard *clipboard = gtk_widget_get_clipboard(view->text, GDK_SELECTION_CLIPBOARD);
    gtk_clipboard_set_text(clipboard, gtk_label_get_text(GTK_LABEL(view->text)), -1);
    gtk_clipboard_store(clipboard); /* so that it outlasts the plug-in */
}

/* A label, since a text view would show hyphens where it breaks a long path. */
static GtkWidget *text_new(void)
{
    GtkWidget *text = ts_wrapping_label_new(NULL);
    g_autoptr(PangoAttrList) style = pango_attr_list_new();
    pango_attr_list_insert(style, pango_attr_family_new("monospace"));
    pango_attr_list_insert(style, pango_attr_insert_hyphens_new(FALSE));
    g_object_set(text, "attributes", style, "selectable", TRUE, "margin", TS_SPACING, NULL);
    ts_widget_describe(text, _("Command"), NULL);
    return text;
}

TsCommandView *ts_command_view_new(GtkWindow *window)
{
    TsCommandView *view = g_new(TsCommandView, 1);
    *view = (TsCommandView){gtk_box_new(GTK_ORIENTATION_VERTICAL, TS_SPACING), text_new(),
                            gtk_button_new_with_label(_("Copy Command"))};
    g_object_set_data_full(G_OBJECT(view->widget), "tessera-command-view", view, g_free);
    ts_button_act(view->copy, window,
                  (TsAction){_("Copy Command"),
                             _("Copy it, for a terminal or a script"),
                             "<Primary>k",
                             {copy, view}});

    GtkWidget *heading = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, TS_SPACING);
    ts_box_add(heading, gtk_label_new(_("The same in a terminal:")));
    gtk_box_pack_end(GTK_BOX(heading), view->copy, FALSE, FALSE, 0);
    ts_box_add(view->widget, heading);
    ts_box_add(view->widget,
               g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                            "overlay-scrolling", FALSE, "shadow-type", GTK_SHADOW_IN,
                            "min-content-height", HEIGHT, "child", view->text, NULL));
    return view;
}

GtkWidget *ts_command_view_widget(const TsCommandView *view)
{
    return view->widget;
}

void ts_command_view_show(TsCommandView *view, const char *command)
{
    gtk_label_set_text(GTK_LABEL(view->text), command);
    gtk_widget_set_sensitive(view->copy, command != NULL);
}
