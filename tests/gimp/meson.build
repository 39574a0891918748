# Each starts the real programs, in a profile of its own.
foreach name : ['script-fu', 'python-fu', 'gegl']
  test('gimp-' + name, files('run'),
    args: [name, meson.current_build_dir() / name, plug_in.full_path(), gegl_module.full_path()],
    depends: [plug_in, gegl_module],
    suite: 'gimp',
    timeout: 900,
  )
endforeach
