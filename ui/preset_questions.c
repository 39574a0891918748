#include "ui/preset_questions.h"

#include "gegl/translation.h"

enum { RECIPE_LINES = 3 };

typedef struct {
    GtkWidget *window, *ok, *notice;
    GtkEntry *name;
} Question;

static GtkWidget *recipe_label_new(const char *recipe)
{
    g_autofree char *line = g_strdelimit(g_utf8_make_valid(recipe, -1), "\r\n", ' ');
    GtkWidget *label = ts_wrapping_label_new(line);
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_END, "lines", RECIPE_LINES, NULL);
    gimp_label_set_attributes(GTK_LABEL(label), PANGO_ATTR_STYLE, PANGO_STYLE_ITALIC, -1);
    return label;
}

/* `subject` stands above the recipe. */
static Question question_new(GtkWindow *parent, const char *title, const char *verb,
                             GtkWidget *subject, const char *recipe)
{
    Question question = {
        .window = gtk_dialog_new_with_buttons(title, parent, GTK_DIALOG_MODAL, _("_Cancel"),
                                              GTK_RESPONSE_CANCEL, verb, GTK_RESPONSE_OK, NULL),
        .notice = ts_notice_new(),
    };
    GtkDialog *dialog = GTK_DIALOG(question.window);
    question.ok = gtk_dialog_get_widget_for_response(dialog, GTK_RESPONSE_OK);
    gtk_dialog_set_default_response(dialog, GTK_RESPONSE_OK);
    gtk_window_set_resizable(GTK_WINDOW(dialog), FALSE);

    GtkWidget *body = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                   TS_SPACING, "margin", 2 * TS_SPACING, NULL);
    ts_box_add(body, subject);
    ts_box_add(body, recipe_label_new(recipe));
    ts_box_add(body, question.notice);
    ts_box_add(gtk_dialog_get_content_area(dialog), body);
    gtk_widget_show_all(body);
    return question;
}

static Question question_of_name_new(GtkWindow *parent, const char *title, const char *verb,
                                     const char *recipe)
{
    g_autoptr(GtkSizeGroup) labels = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "activates-default", TRUE, NULL);
    ts_widget_describe(entry, _("_Name"), NULL);
    Question question =
        question_new(parent, title, verb, ts_labelled_row_new(_("_Name"), entry, labels), recipe);
    question.name = GTK_ENTRY(entry);
    return question;
}

static char *typed_name(const Question *question)
{
    return g_strstrip(g_strdup(gtk_entry_get_text(question->name)));
}

typedef bool Attempt(const Question *question, const char *argument, GError **error);

static bool ask(const Question *question, Attempt *attempt, const char *argument)
{
    while (gtk_dialog_run(GTK_DIALOG(question->window)) == GTK_RESPONSE_OK) {
        g_autoptr(GError) error = NULL;
        if (attempt(question, argument, &error))
            return true;
        ts_notice_warn(question->notice, error->message);
    }
    return false;
}

static void warn_of_replacing(const Question *question)
{
    g_autofree char *name = typed_name(question);
    g_autoptr(GPtrArray) presets = ts_presets_list();
    const TsPreset *namesake = ts_presets_find(presets, name);
    bool replaces = namesake && namesake->is_own && !namesake->damage;
    gtk_button_set_label(GTK_BUTTON(question->ok), replaces ? _("_Replace") : _("_Save"));
    ts_notice_warn(question->notice,
                   replaces ? _("You have a preset of this name already.") : NULL);
}

static bool save(const Question *question, const char *recipe, GError **error)
{
    g_autofree char *name = typed_name(question);
    return ts_preset_save(name, recipe, error);
}

char *ts_ask_to_save_preset(GtkWindow *parent, const char *recipe)
{
    Question question = question_of_name_new(parent, _("Save Preset"), _("_Save"), recipe);
    g_signal_connect_swapped(question.name, "changed", G_CALLBACK(warn_of_replacing), &question);
    char *name = ask(&question, save, recipe) ? typed_name(&question) : NULL;
    gtk_widget_destroy(question.window);
    return name;
}

static bool rename_to_typed(const Question *question, const char *old_name, GError **error)
{
    g_autofree char *name = typed_name(question);
    return ts_preset_rename(old_name, name, error);
}

void ts_ask_to_rename_preset(GtkWindow *parent, const TsPreset *preset)
{
    Question question =
        question_of_name_new(parent, _("Rename Preset"), _("_Rename"), preset->recipe);
    gtk_entry_set_text(question.name, preset->name);
    ask(&question, rename_to_typed, preset->name);
    gtk_widget_destroy(question.window);
}

static bool delete_named(G_GNUC_UNUSED const Question *question, const char *name, GError **error)
{
    return ts_preset_delete(name, error);
}

void ts_ask_to_delete_preset(GtkWindow *parent, const TsPreset *preset)
{
    g_autofree char *text = g_strdup_printf(_("Delete “%s” for good?"), preset->name);
    Question question = question_new(parent, _("Delete Preset"), _("_Delete"),
                                     ts_wrapping_label_new(text), preset->recipe);
    gtk_dialog_set_default_response(GTK_DIALOG(question.window), GTK_RESPONSE_CANCEL);
    ask(&question, delete_named, preset->name);
    gtk_widget_destroy(question.window);
}
