"""Games in the browser: against the computer, or between two screens.

`room` is the only module that holds a game under way. All that a seat is sent is made from its
view and its own log.
"""
