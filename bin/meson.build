command = executable('tessera', 'find_profile.c', 'interruption.c', 'list.c', 'main.c', 'progress.c',
  dependencies: batch,
  install: true,
)
