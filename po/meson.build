# Makes the targets tessera-pot and tessera-update-po too.
if find_program('msgfmt', required: false).found()
  import('i18n').gettext('tessera', preset: 'glib', args: '--add-comments=TRANSLATORS')
endif
