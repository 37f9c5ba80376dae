"""One module for each command. Each holds a Click command called `command`."""
