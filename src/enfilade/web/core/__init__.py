"""What every handler starts from: the running site, and a request's parameters and rules."""
