test('dialog', find_program('run'), args: [plug_in, gegl_module], suite: 'gimp', timeout: 1500)
