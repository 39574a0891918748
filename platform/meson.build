platform_needs = is_windows ? [] : [dependency('threads'), dependency('dl')]
platform = declare_dependency(
  link_with: static_library('platform', is_windows ? ['windows.c', 'windows_memory.c'] : 'posix.c',
    include_directories: top,
    dependencies: platform_needs,
  ),
  dependencies: platform_needs,
)

manifest = []
if is_windows
  manifest = import('windows').compile_resources('manifest.rc', depend_files: 'tessera.manifest')
endif
