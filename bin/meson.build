command_sources = ['command.c', 'find_profile.c', 'list.c', 'progress.c', system / 'interruption.c']

if is_windows
  shared_module('tessera-command', command_sources,
    name_prefix: '',
    vs_module_defs: 'windows/command.def',
    dependencies: batch,
  )
  command = executable('tessera', 'windows/main.c', manifest, include_directories: top)
else
  command = executable('tessera', command_sources, 'posix/main.c', dependencies: batch, install: true)
endif
