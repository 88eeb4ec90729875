"""The project file: schema, queries, edits and undo."""
