"""What counts as a word."""

import regex

# Marks belong to their word: `\w+` would cut one at a titlo or a Hebrew point. Han is written without spaces.
WORD = regex.compile(r"\p{Han}|[[\p{L}\p{M}\p{N}\p{Co}]--\p{Han}]+", regex.VERSION1)
