gimp = dependency('gimp-3.0', include_type: 'system')

# Everything between files and images.
picture_files = declare_dependency(
  link_with: static_library('files',
    'files/colours.c',
    'files/exiv.c',
    'files/export.c',
    'files/exr_primaries.c',
    'files/fit.c',
    'files/load.c',
    'files/metadata.c',
    'files/picture.c',
    'files/pixels.c',
    'files/png_chunks.c',
    'files/repairs.c',
    'files/resolution.c',
    'files/save.c',
    'files/tag_kinds.c',
    'files/texts.c',
    'layers.c',
    dependencies: [contents, format_headers, gimp],
  ),
  dependencies: [contents, gimp],
)

# Everything between a task and its result.
apply = declare_dependency(
  link_with: static_library('apply',
    'apply.c',
    'calls.c',
    'chain.c',
    'companions.c',
    'effects.c',
    'hand_over.c',
    'in_place.c',
    'layer_name.c',
    'module.c',
    'new_layers.c',
    'outputs.c',
    'routes.c',
    'scratch.c',
    'target.c',
    dependencies: [picture_files, recipes, render, gimp],
  ),
  dependencies: [picture_files, recipes, render, gimp],
)

plug_in_folder = get_option('libdir') / 'gimp/3.0/plug-ins/tessera'
lent_to_dialogs = []
foreach lent : [batch, core, filters, os, recipes, render]
  lent_to_dialogs += lent.as_link_whole()
endforeach

plug_in = executable('tessera',
  'arguments.c',
  'batch.c',
  'batch_file.c',
  'batch_menu.c',
  'batch_run.c',
  'command.c',
  'dialogs.c',
  'doctor.c',
  'effect_presets.c',
  'explain.c',
  'interactive.c',
  'last_values.c',
  'layer_procedure.c',
  'main.c',
  'procedures.c',
  'recipe_procedure.c',
  'subject.c',
  manifest,
  dependencies: [apply, lent_to_dialogs, steps, ui_headers],
  export_dynamic: true,
  win_subsystem: 'windows',
  install: true,
  install_dir: plug_in_folder,
)

dialogs = shared_module('dialogs',
  name_prefix: '',
  link_whole: ui_library,
  link_with: plug_in,
  dependencies: [gimpui, gio, libm],
  install: true,
  install_dir: plug_in_folder,
)
