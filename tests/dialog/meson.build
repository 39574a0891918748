test('dialog-tables', executable('test-dialog-tables', 'tables.c', dependencies: ui), suite: 'gimp')
test('dialog-pipeline', executable('test-dialog-pipeline', 'pipeline.c', dependencies: ui),
  suite: 'gimp',
)
test('dialog', find_program('run'), args: meson.project_build_root(),
  depends: [command, plug_in, dialogs, gegl_module], suite: 'gimp', timeout: 1800,
)
