# What the command and the plug-in share.
batch = declare_dependency(
  link_with: static_library('batch',
    'batch.c',
    'draft.c',
    'file_types.c',
    'truncation.c',
    'wire.c',
    dependencies: recipes,
  ),
  dependencies: recipes,
)
