"""What a seat is told of its game: the table, the log, lessons and the replay."""
