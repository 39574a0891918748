command = executable('tessera', 'console.c', 'main.c', 'progress.c',
  dependencies: batch,
  install: true,
)
