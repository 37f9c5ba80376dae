"""Things to look up: odds tables, catalogues and rule sets."""
