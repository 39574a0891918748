engine_needs = [core, cpu_fallback, gpu, threads]
engine = declare_dependency(
  link_with: static_library('engine',
    'choice.c',
    'engine.c',
    'environment.c',
    'image.c',
    'log.c',
    'regions.c',
    'round.c',
    'threads.c',
    'tiling.c',
    dependencies: engine_needs,
  ),
  dependencies: engine_needs,
)
