core = declare_dependency(
  link_with: static_library('core',
    'arena.c',
    'backend.c',
    'error.c',
    'filter.c',
    'plan.c',
    'stage.c',
    include_directories: top,
  ),
  include_directories: top,
  dependencies: libm,
)
