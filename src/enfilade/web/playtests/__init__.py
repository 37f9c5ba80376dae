"""The playtest page: start a run, watch it, cancel it and read its report."""
