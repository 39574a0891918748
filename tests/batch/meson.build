test_recipes = executable('test-recipes', 'recipes.c', dependencies: recipes)
test('recipes', test_recipes, suite: 'gimp')
test('recipes-locale', find_program('../in-comma-locale'), args: test_recipes, suite: 'gimp')
test('presets', executable('test-presets', 'presets.c', dependencies: batch), suite: 'gimp')

test('machine', executable('test-machine', 'machine.c', dependencies: batch), suite: 'gimp')

# The last is skipped unless TESSERA_TEST_PNGS names a folder.
foreach name, modules : {
  'batch': 'refusals outputs accidents folders jobs launchers doctor planning maps own_presets',
  'batch-formats': 'formats odd_inputs',
  'batch-pngs': 'png_folder',
}
  test(name, files('run'),
    args: [meson.current_build_dir() / name, meson.project_build_root(), modules.split()],
    depends: [command, plug_in, dialogs, gegl_module],
    suite: 'gimp',
    timeout: 1800,
  )
endforeach
