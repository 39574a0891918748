gegl = dependency('gegl-0.4', include_type: 'system')

# What the module and the plug-in share.
render_library = static_library('render',
  'companion.c',
  'context.c',
  'formats.c',
  'memo.c',
  'orders.c',
  'power_curve.c',
  'properties.c',
  'reach.c',
  'render.c',
  'translation.c',
  dependencies: [engine, filters, gegl],
)
render = declare_dependency(link_with: render_library, dependencies: [engine, filters, gegl])

gegl_module = shared_module('tessera',
  'cached.c',
  'history.c',
  'job_operations.c',
  'jobs.c',
  'module.c',
  'operation.c',
  'pieces.c',
  'private.c',
  'regions.c',
  'status.c',
  name_prefix: '',
  # GIMP's process gets nothing but the module's entry points.
  c_args: is_windows ? [] : '-fvisibility=hidden',
  link_args: is_windows ? [] : '-Wl,--exclude-libs,ALL',
  dependencies: [
    render,
    dependency('cairo', include_type: 'system'),
    os,
  ],
  install: true,
  install_dir: get_option('libdir') / 'gegl-0.4',
)
