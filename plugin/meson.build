gimp = dependency('gimp-3.0', include_type: 'system')

# Everything between settings and a new layer.
apply = declare_dependency(
  link_with: static_library('apply',
    'apply.c',
    'companions.c',
    'hand_over.c',
    'layer_name.c',
    'layers.c',
    'outputs.c',
    'routes.c',
    'scratch.c',
    dependencies: [recipes, render, gimp],
  ),
  dependencies: [recipes, render, gimp],
)

plug_in = executable('tessera',
  'batch.c',
  'batch_file.c',
  'doctor.c',
  'explain.c',
  'export.c',
  'interactive.c',
  'last_values.c',
  'layer_procedure.c',
  'main.c',
  'procedures.c',
  'subject.c',
  dependencies: [apply, batch, ui],
  install: true,
  install_dir: get_option('libdir') / 'gimp/3.0/plug-ins/tessera',
)
