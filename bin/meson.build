command = executable('tessera', 'console.c', 'diagnosis.c', 'find_gimp.c', 'main.c', 'progress.c',
  'find_profile.c', 'list.c',
  dependencies: batch,
  install: true,
)
