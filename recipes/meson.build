recipes_library = static_library('recipes',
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
  dependencies: [filters, os],
)
recipes = declare_dependency(link_with: recipes_library, dependencies: [filters, os])
