command = executable('tessera', 'console.c', 'find_gimp.c', 'main.c', 'progress.c',
  dependencies: batch,
  install: true,
)
