"""What can be asked, and the answers. Each question is defined once, for every interface."""
