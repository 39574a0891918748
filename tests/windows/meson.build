# on_windows.py runs these, beside GIMP's libraries.
executable('test-os', 'os.c', manifest, dependencies: os)
executable('test-recipes', '../batch/recipes.c', manifest, dependencies: recipes)
