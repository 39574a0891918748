gio = dependency('gio-2.0', version: '>= 2.76', include_type: 'system')

# What the command and the plug-in share.
batch = declare_dependency(
  link_with: static_library('batch',
    'batch.c',
    'draft.c',
    'file_types.c',
    'recipe.c',
    'refusal.c',
    'truncation.c',
    'wire.c',
    dependencies: [filters, gio],
  ),
  dependencies: [filters, gio],
)
