filters = declare_dependency(
  link_with: static_library('filters',
    'binomial.c',
    'filters.c',
    'gaussian.c',
    'gaussian_stages.c',
    'gradient.c',
    'shared.c',
    dependencies: core,
  ),
  dependencies: core,
)
