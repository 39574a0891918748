gio = dependency('gio-2.0', version: '>= 2.76', include_type: 'system')

recipes = declare_dependency(
  link_with: static_library('recipes',
    'presets.c',
    'recipe.c',
    'refusal.c',
    dependencies: [filters, gio],
  ),
  dependencies: [filters, gio],
)
