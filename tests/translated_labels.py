"""Runs inside GIMP, in the language of ./pseudo-locale: what the menus and live effects show."""

from gi.repository import Gegl, Gimp


def texts_of_procedure(name):
    procedure = Gimp.get_pdb().lookup_procedure(name)
    yield from (procedure.get_menu_label(), procedure.get_blurb())
    for spec in procedure.get_arguments():
        if spec.name not in ("run-mode", "image", "drawables"):
            yield from (spec.nick, spec.blurb)


def texts_of_operation(name):
    for key in "title", "description", "gimp:menu-label":
        yield Gegl.Operation.get_key(name, key)
    yield Gegl.Operation.get_key(name, "gimp:menu-path").split("/")[-1]
    for spec in Gegl.Operation.list_properties(name):
        yield from (spec.nick, spec.blurb)
        if spec.value_type.fundamental.name == "GEnum":
            yield spec.get_default_value().value_name


def check():
    Gegl.init(None)
    operations = [name for name in Gegl.list_operations() if name.startswith("tessera:")]
    assert operations
    texts = list(texts_of_procedure("tessera-dialog"))
    for name in operations:
        texts += [*texts_of_operation(name), *texts_of_procedure(name.replace(":", "-"))]
    english = {text for text in texts if not text.startswith("»")}
    assert not english, f"not translated: {english}"
