from dataclasses import replace

import pytest
from invented import scripture

from workbench.model.errors import HexaplaError
from workbench.model.tags import linked_tags, own_tags
from workbench.tasks.tagging import tag


def test_a_translation_is_linked_by_exactly_the_numbers_that_it_came_with(new):
    project, (original, translation) = new("work"), scripture(30)
    with project.edit("Import") as editor:
        editor.add_document(original)
        editor.add_document(translation)
        editor.add_document(
            plain := replace(scripture(30)[1], text=replace(translation.text, name="Plain", id=1), annotations=[])
        )
    result = tag(project, translation.text.id, original.text.id, method="own")
    assert sorted(linked_tags(original, project.queries.links(result.id))) == sorted(own_tags(translation))
    with pytest.raises(HexaplaError, match="no Strong's numbers of its own"):
        tag(project, plain.text.id, original.text.id, method="own")
