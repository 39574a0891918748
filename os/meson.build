gio = dependency('gio-2.0', version: '>= 2.76', include_type: 'system')

os_sources = files(system / 'child.c', system / 'files.c', system / 'processes.c')
os_needs = [gio, platform]
if is_windows
  os_sources += files('windows/quoting.c')
  os_needs += dependency('gio-windows-2.0', include_type: 'system')
endif

os = declare_dependency(
  link_with: static_library('os', os_sources, include_directories: top, dependencies: os_needs),
  include_directories: top,
  dependencies: os_needs,
)
