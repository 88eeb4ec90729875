"""The exports of a collation. The first witness is the base."""
