from workbench.ui.dialogs.importing import ImportDialog


def test_an_aligned_table_is_previewed_and_imported_in_one_step(user, aligned, tmp_path):
    (tmp_path / "pairs.csv").write_text("Latin,English\nVeni.,I came.\nVidi.,<b>I saw.</b>\n")
    user.start(aligned)
    before = len(user.project.queries.texts())
    user.window.commands.import_paths([tmp_path / "pairs.csv"])
    user.wait()
    dialog = user.dialog(ImportDialog)
    assert [dialog.table.model().index(1, column).data() for column in (1, 2)] == ["Vidi.", "<b>I saw.</b>"]
    dialog.name.setText("Letter")
    user.click(dialog.proceed)
    user.wait()
    queries = user.project.queries
    assert len(queries.links(queries.named("Letter").id)) == 2
    assert (len(queries.texts()), user.project.undo_description) == (before + 2, "Import “Letter”")
