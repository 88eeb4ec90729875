"""The tables of a project file."""

APPLICATION_ID = int.from_bytes(b"HXPL")
FORMAT_VERSION = 2

_FORMER_WORDING = """CREATE TABLE former_wording (
    text INTEGER NOT NULL REFERENCES text DEFERRABLE INITIALLY DEFERRED,
    digest INTEGER NOT NULL,
    PRIMARY KEY (text, digest)
) STRICT, WITHOUT ROWID"""

MIGRATIONS = {1: _FORMER_WORDING}  # the SQL that takes a file from each older version to the next

# No cascades, and keys checked at commit: undo deletes a row and puts its earlier state back.
SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};

CREATE TABLE text (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    language TEXT NOT NULL,
    siglum TEXT NOT NULL,
    direction TEXT NOT NULL,
    source TEXT NOT NULL,
    rights TEXT NOT NULL,
    folding TEXT NOT NULL,
    versification TEXT NOT NULL,
    metadata TEXT NOT NULL
) STRICT;

CREATE TABLE segment (
    id INTEGER PRIMARY KEY,
    text INTEGER NOT NULL REFERENCES text DEFERRABLE INITIALLY DEFERRED,
    position INTEGER NOT NULL,
    content TEXT NOT NULL,
    citation TEXT NOT NULL,
    role TEXT NOT NULL,
    starts_paragraph INTEGER NOT NULL,
    anchor INTEGER REFERENCES segment DEFERRABLE INITIALLY DEFERRED,
    anchor_offset INTEGER NOT NULL
) STRICT;
CREATE INDEX segment_order ON segment (text, position);
CREATE INDEX segment_anchor ON segment (anchor) WHERE anchor IS NOT NULL;

CREATE TABLE annotation (
    id INTEGER PRIMARY KEY,
    segment INTEGER NOT NULL REFERENCES segment DEFERRABLE INITIALLY DEFERRED,
    start INTEGER NOT NULL,
    end INTEGER NOT NULL,
    kind TEXT NOT NULL,
    attributes TEXT NOT NULL
) STRICT;
CREATE INDEX annotation_segment ON annotation (segment);

{_FORMER_WORDING};

CREATE TABLE result (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    method TEXT NOT NULL,
    parameters TEXT NOT NULL,
    model TEXT NOT NULL,
    version TEXT NOT NULL,
    created TEXT NOT NULL,
    notice TEXT NOT NULL
) STRICT;

CREATE TABLE result_text (
    result INTEGER NOT NULL REFERENCES result DEFERRABLE INITIALLY DEFERRED,
    side INTEGER NOT NULL,
    text INTEGER NOT NULL REFERENCES text DEFERRABLE INITIALLY DEFERRED,
    PRIMARY KEY (result, side)
) STRICT, WITHOUT ROWID;

CREATE TABLE link (
    id INTEGER PRIMARY KEY,
    result INTEGER NOT NULL REFERENCES result DEFERRABLE INITIALLY DEFERRED,
    position INTEGER NOT NULL,
    level TEXT NOT NULL,
    label TEXT NOT NULL,
    confidence REAL,
    status TEXT NOT NULL,
    author TEXT NOT NULL,
    note TEXT NOT NULL,
    bookmarked INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    score REAL
) STRICT;
CREATE INDEX link_order ON link (result, position);

CREATE TABLE span (
    link INTEGER NOT NULL REFERENCES link DEFERRABLE INITIALLY DEFERRED,
    ordinal INTEGER NOT NULL,
    side INTEGER NOT NULL,
    segment INTEGER NOT NULL REFERENCES segment DEFERRABLE INITIALLY DEFERRED,
    start INTEGER NOT NULL,
    end INTEGER,
    PRIMARY KEY (link, ordinal)
) STRICT, WITHOUT ROWID;
CREATE INDEX span_segment ON span (segment);
"""
