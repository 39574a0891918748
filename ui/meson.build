# What the procedures need too, without GTK.
steps = declare_dependency(
  link_with: static_library('steps', 'steps.c', dependencies: [recipes, render]),
  dependencies: [recipes, render],
)

ui_sources = files(
  'actions.c',
  'aids.c',
  'batch/command_view.c',
  'batch/dialog.c',
  'batch/errand.c',
  'batch/forecast.c',
  'batch/form.c',
  'batch/report.c',
  'canvas.c',
  'canvas_drawing.c',
  'canvas_input.c',
  'chooser.c',
  'control.c',
  'destination.c',
  'dial.c',
  'dialog.c',
  'editor.c',
  'focus.c',
  'help.c',
  'kernel_reading.c',
  'look.c',
  'map_control.c',
  'page.c',
  'pages.c',
  'painter.c',
  'picture.c',
  'pipeline.c',
  'preset_menu.c',
  'preset_questions.c',
  'preview.c',
  'range.c',
  'readouts.c',
  'scene.c',
  'sketch.c',
  'slider.c',
  'step_list.c',
  'text_control.c',
  'values.c',
  'view_bar.c',
  'viewport.c',
  'widgets.c',
)

# The dialogs are a module of the plug-in's, and use its code.
ui_headers = []
foreach lent : [batch, render, gimpui]
  ui_headers += lent.partial_dependency(compile_args: true, includes: true)
endforeach
ui_library = static_library('ui', ui_sources, dependencies: ui_headers)
ui = declare_dependency(link_with: ui_library, dependencies: [batch, steps, gimpui, libm])
