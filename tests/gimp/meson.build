scarce_memory = shared_module('scarce-memory', 'scarce_memory.c', name_prefix: '')

# Each starts the real programs, in a profile of its own.
foreach name : ['script-fu', 'python-fu', 'gegl', 'refusals']
  test('gimp-' + name, files('run'),
    args: [name, meson.project_build_root()],
    depends: [command, plug_in, dialogs, gegl_module, scarce_memory],
    suite: 'gimp',
    timeout: 1800,
  )
endforeach
