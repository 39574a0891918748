command = executable('tessera', 'console.c', 'diagnosis.c', 'find_gimp.c', 'main.c', 'progress.c',
  dependencies: batch,
  install: true,
)
