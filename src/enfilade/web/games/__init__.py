"""Games in the browser: against the computer, or between two screens.

`hosting` holds the games. All that a seat is sent is made by `showing` and `planning`, from its
view and its own log.
"""
