"""Where each stand should be, at the start and from then on."""
