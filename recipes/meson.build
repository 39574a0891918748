gio = dependency('gio-2.0', version: '>= 2.76', include_type: 'system')

recipes = declare_dependency(
  link_with: static_library('recipes',
    'arguments.c',
    'built_in.c',
    'preset_file.c',
    'presets.c',
    'profile.c',
    'recipe.c',
    'refusal.c',
    'task.c',
    'text_file.c',
    'words.c',
    dependencies: [filters, gio],
  ),
  dependencies: [filters, gio],
)
